#include "tests/compiler/mesh_routes/compiled_mesh.hpp"

namespace pf::test {

using doctest::Approx;

TEST_CASE("a radius never moves a link's end through a wall") {
  MeshMap map =
      mesh_of({rectangle(0, 0, 10, 10), rectangle(10.1, 0, 10.7, 10), rectangle(30, 0, 40, 10)});
  map.links.push_back({{10.3, 5}, {35, 5}, 1, 0, true});
  CHECK(CompiledMesh(map, 0.5).find({2, 5}, {36, 5}) == PF_NO_PATH);
  map.links[0].from = {9.9, 5};
  CHECK(CompiledMesh(map, 0.5).find({2, 5}, {36, 5}) == PF_OK);
}

TEST_CASE("a closed face keeps its margin") {
  CompiledMesh mesh(mesh_of({rectangle(0, 0, 5, 4), rectangle(5, 0, 6, 3), rectangle(5, 3, 6, 4),
                             rectangle(6, 0, 11, 4)}),
                    0.9);
  for (const uint32_t face : {2, 3}) {
    mesh.edit({face});
    CHECK(mesh.find({2, 2}, {9, 2}) == (face == 2 ? PF_NO_PATH : PF_OK));
    CHECK(mesh.find({2, 2}, {4.5, 2.9}) == PF_GOAL_BLOCKED);
  }
  mesh.edit({});
  REQUIRE(mesh.find({2, 2}, {9, 2}) == PF_OK);
  CHECK(mesh.cost == 7);
}

TEST_CASE("a closed face's margin stays on its own floor") {
  CompiledMesh mesh(mesh_of({rectangle(0, 0, 20, 20), rectangle(0, 8, 9, 12, 3),
                             rectangle(9, 8, 11, 12, 3), rectangle(11, 8, 20, 12, 3)}),
                    0.5);
  mesh.edit({3});
  CHECK(mesh.find({2, 10, 3}, {18, 10, 3}) == PF_NO_PATH);
  CHECK(mesh.find({2, 10, 3}, {8.8, 10, 3}) == PF_GOAL_BLOCKED);
  REQUIRE(mesh.find({2, 10, 0}, {18, 10, 0}) == PF_OK);
  CHECK(mesh.cost == 16);
}

TEST_CASE("a link's end moves out of a closed face's margin") {
  MeshMap map = mesh_of({rectangle(0, 0, 5, 4), rectangle(5, 0, 6, 4), rectangle(6, 0, 11, 4)});
  map.links = {{{4.8, 2}, {9, 2}, 1, 0, true}, {{4, 0}, {9, 2}, 10, 1, true}};
  CompiledMesh mesh(map, 0.5);
  mesh.edit({2});
  REQUIRE(mesh.find({4, 2}, {9, 2}) == PF_OK);
  CHECK(mesh.cost == Approx(1.5));
}

TEST_CASE("closing faces gives a round agent the paths of a mesh that was built without them") {
  for (uint32_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Tiles tiles = random_tiles(seed);
    const double radius = seed % 4 == 0 ? 0.25 : 0.02 + 0.25 * random.fraction();
    CompiledMesh mesh(mesh_of(tiles), radius);
    Tiles open;
    std::vector<uint32_t> closed;
    for (uint32_t tile = 0; tile < tiles.size(); ++tile) {
      if (random.below(10) == 0) {
        closed.push_back(tile + 1);
      } else {
        open.push_back(tiles[tile]);
      }
    }
    mesh.edit({1, 2, 3});
    mesh.edit(closed);
    // Roundings may stand up to 2% further off than the radius, in either mesh.
    CompiledMesh loose(mesh_of(open), radius * 0.979);
    CompiledMesh tight(mesh_of(open), radius * 1.021);
    for (int trip = 0; trip < 100; ++trip) {
      const pf_position start = random_position(tiles, random);
      const pf_position goal = random_position(tiles, random);
      const auto cost_in = [&](CompiledMesh& ground) {
        return ground.find(start, goal) == PF_OK ? ground.cost : INFINITY;
      };
      const double cost = cost_in(mesh);
      if (cost != INFINITY) CHECK(mesh.path_is_walkable());
      CHECK(cost >= cost_in(loose) - 1e-6);
      CHECK(cost <= cost_in(tight) + 1e-6);
    }
  }
}

}  // namespace pf::test
