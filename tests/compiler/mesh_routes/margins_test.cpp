#include "tests/compiler/mesh_routes/compiled_mesh.hpp"

namespace pf::test {

TEST_CASE("a radius never moves a link's end through a wall") {
  MeshMap map =
      mesh_of({rectangle(0, 0, 10, 10), rectangle(10.1, 0, 10.7, 10), rectangle(30, 0, 40, 10)});
  map.links.push_back({{10.3, 5}, {35, 5}, 1, 0, true});
  CHECK(CompiledMesh(map, 0.5).find({2, 5}, {36, 5}) == PF_NO_PATH);
  map.links[0].from = {9.9, 5};
  CHECK(CompiledMesh(map, 0.5).find({2, 5}, {36, 5}) == PF_OK);
}

}  // namespace pf::test
