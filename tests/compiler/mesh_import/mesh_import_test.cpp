#include <doctest/doctest.h>

#include <algorithm>

#include "pf/compiler/error.hpp"
#include "tests/support/mesh_oracle.hpp"

namespace pf::test {
namespace {

using compiler::MeshMap;
using doctest::Approx;

size_t joined_sides(const MeshMap& map) {
  size_t count = 0;
  for (const MeshMap::Face& face : map.faces) {
    count += face.sides.size() -
             std::ranges::count(face.sides, MeshMap::kWall, &MeshMap::Side::neighbour);
  }
  return count;
}

void check_refusal(const std::string& name, const std::string& text, const std::string& words) {
  std::string message = "accepted";
  try {
    import_text(name, text);
  } catch (const compiler::InputError& error) {
    message = error.what();
  }
  CAPTURE(message);
  CHECK(message.find(words) != std::string::npos);
}

const std::string square_mesh = "mesh\n3\n4 2\n0 0\n1 0\n1 1\n0 1\n";
const std::string square_obj = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

}  // namespace

TEST_CASE("every format gives the same square") {
  const std::pair<std::string, std::string> files[] = {
      {"two.mesh",
       "mesh 2 4 2\n0 0 3 0 1 -1\n1 0 2 0 -1\n1 1 3 1 0 -1\n0 1 2 1 -1\n"
       "3 0 1 2 1 -1 -1\n3 0 2 3 -1 0 -1"},
      {"three.mesh", square_mesh + "1 3 1 2 3 2 0 0\n1 3 1 3 4 0 1 0\n"},
      {"clockwise.MESH", square_mesh + "1 3 3 2 1 2 0 0\r\n1 3 4 3 1 0 0 1\r\n"},
      {"square.poly", "polygon 1 # version\n1 0\n4 0 0 0 1 1 1 1 0\ntopology\n1 0\n"},
      {"square.obj",
       "# export\no nav\n" + square_obj + "vn 0 0 1\nf 1//1 2//1 3//1\nf -1 \\\n -2 1/1\n"}};
  for (const auto& file : files) {
    CAPTURE(file.first);
    const MeshMap map = import_text(file.first, file.second);
    CHECK(map.vertices.size() == 4);
    CHECK(map.faces.size() == 2);
    CHECK(joined_sides(map) == 2);
    CHECK(area_of(tiles_of(map)) == 1);
  }
}

TEST_CASE("blocked faces are left out, and the others keep their numbers") {
  const MeshMap map = import_text("half.mesh", square_mesh + "0 3 1 2 3 2 0 0\n1 3 1 3 4 0 1 0\n");
  REQUIRE(map.faces.size() == 1);
  CHECK(map.faces[0].source == 2);
  CHECK(joined_sides(map) == 0);
}

TEST_CASE("the up axis is the one from which the mesh looks largest") {
  const MeshMap map = import_text("y.obj", "v 0 5 0\nv 4 5 0\nv 0 6 3\nf 1 2 3\n");
  CHECK(map.up_axis == compiler::UpAxis::kY);
  CHECK(map.has_heights);
  CHECK(area_of(tiles_of(map)) == 6);
  CHECK(tiles_of(map)[0][2].height == 6);
  CHECK(import_text("z.obj", square_obj + "f 1 2 3").up_axis == compiler::UpAxis::kZ);
}

TEST_CASE("decimal coordinates come back exactly, however far from the origin") {
  const Tile tile{{6500000.123, -0.1, 0}, {6500100.7, 0.3, 0}, {6500050.001, 77.7777, 0}};
  const Tile back = tiles_of(import_text("far.obj", obj_text({tile})))[0];
  for (size_t i = 0; i < 3; ++i)
    CHECK(std::pair(back[i].x, back[i].y) == std::pair(tile[i].x, tile[i].y));
}

TEST_CASE("a face that is not convex is split") {
  const MeshMap map = import_text(
      "ell.obj", obj_text({{{0, 0, 0}, {2, 0, 0}, {2, 1, 0}, {1, 1, 0}, {1, 2, 0}, {0, 2, 0}}}));
  CHECK(map.faces.size() == 4);
  CHECK(area_of(tiles_of(map)) == 3);
  CHECK(std::ranges::count(map.faces, 1U, &MeshMap::Face::source) == 4);
}

TEST_CASE("tiles are joined at a T-junction, even one that rounding has bent") {
  for (const double bend : {0.0, 1e-5, -1e-5}) {
    const Tiles tiles{{{0, 0, 0}, {1, 0, 0}, {1, 2, 0}, {0, 2, 0}},
                      {{1, 0, 0}, {2, 0, 0}, {2, 1, 0}, {1 + bend, 1, 0.01}},
                      {{1 + bend, 1, 0.01}, {2, 1, 0}, {2, 2, 0}, {1, 2, 0}}};
    const MeshMap map = import_text("tee.obj", obj_text(tiles));
    size_t sides = 0;
    for (const MeshMap::Face& face : map.faces) sides += face.sides.size();
    CHECK(sides - joined_sides(map) == 7);
  }
}

TEST_CASE("a face with no area does not part its neighbours") {
  const MeshMap map = import_text(
      "flat.obj",
      "v 0 0 0\nv 2 0 0\nv 1 0 0\nv 1 1 0\nv 1 -1 0\nf 1 2 4\nf 1 3 2\nf 1 5 3\nf 3 5 2\n");
  CHECK(map.faces.size() == 3);
  CHECK(joined_sides(map) == 6);
}

TEST_CASE("polygons may overlap, and an island may stand in an obstacle") {
  const MeshMap map = import_text("lake.poly", R"(polygon 1 2 3
    4 0 0 10 0 10 10 0 10
    4 2 2 3 2 3 3 2 3
    4 1 1 1 4 4 4 4 1
    4 6 6 6 8 8 8 8 6
    4 7 7 7 12 12 12 12 7)");
  CHECK(area_of(tiles_of(map)) == Approx(100 - 9 + 1 - 4 - 8));
}

TEST_CASE("a broken mesh is refused with its line, face and cause") {
  check_refusal("a.mesh", square_mesh + "1 3 1 2 3 2 0 0\n1 3 1 3 4 0 0 0\n",
                "a.mesh:8: face 1 names face 2 as a neighbour, which does not name it back");
  check_refusal("a.mesh", square_mesh + "1 3 1 2 3 0 0 0\n1 3 1 2 4 0 0 0\n",
                ":9: face 2 overlaps face 1");
  check_refusal("a.mesh", square_mesh + "1 3 1 2 5 0 0 0\n1 3 1 3 4 0 0 0\n",
                ":8: a face's vertex must be");
  check_refusal("a.mesh", square_mesh + "1 3 1 2 3 0 0 0\n", "the file ends");
  check_refusal("a.mesh", "mesh 3 4000000 1\n0 0", "too short");
  check_refusal("a.mesh", "mesh 1 3 1", "the version");
  check_refusal("a.obj", square_obj + "f 1 3 2 4\n", ":5: face 1 crosses itself");
  check_refusal("a.obj", square_obj + "v 0 0 1\nf 1 2 3 4\nf 1 4 5\n", ":7: face 2 stands upright");
  check_refusal("a.obj", square_obj + "f 1 2 9\n", ":5: a face's vertex must be one of the 4");
  check_refusal("a.obj", "v 0 0 1e300\n", ":1: a vertex's z is 1e+300");
  check_refusal("a.obj", square_obj, "no walkable face");
  check_refusal("a.poly", "polygon 1\n1 0\n3 0 0 1 1 2 2\n", ":3: this polygon has no area");
  check_refusal("a.poly", "polygon 1\n1 0\n3 0 0 1 0 0 1\n3 0 0 1 0 0 1\n", ":4: there is more");
  check_refusal("a.poly", "poly\n1\n", "Polyanya's poly format");
}

}  // namespace pf::test
