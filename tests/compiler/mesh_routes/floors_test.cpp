#include "tests/compiler/mesh_routes/compiled_mesh.hpp"

namespace pf::test {

using doctest::Approx;

TEST_CASE("a point just off a bridge is not on the ground below") {
  for (const double radius : {0.0, 0.3}) {
    CompiledMesh mesh(mesh_of({rectangle(0, 0, 20, 20), rectangle(0, 9, 20, 11, 8)}), radius);
    for (const double off : {0.01, 0.5, 1.5}) {
      for (const double height : {8.0, 6.0, 9.0}) {
        const pf_position start{2, 9 - off, height}, goal{18, 9 - off, height};
        CHECK(mesh.find(start, goal) == PF_START_BLOCKED);
        REQUIRE(mesh.find(start, goal, PF_AUTO, PF_STEP_OUT | PF_CLOSEST) == PF_PARTIAL);
        CHECK(mesh.points.back().height == 8);
        CHECK(mesh.cost == Approx(16 + off + radius));
      }
    }
    for (const double height : {-30.0, 0.0, 1.0, 3.9}) {
      REQUIRE(mesh.find({2, 8.99, height}, {18, 10, height}) == PF_OK);
      CHECK(mesh.points.back().height == 0);
    }
  }
}

TEST_CASE("a point just off a floor is not on the gallery above") {
  CompiledMesh mesh(mesh_of({rectangle(0, 0, 10, 10), rectangle(6, 2, 14, 8, 3)}));
  CHECK(mesh.find({3, 5, 0}, {10.05, 5, 1.2}) == PF_GOAL_BLOCKED);
  REQUIRE(mesh.find({5.95, 5, 3}, {12, 5, 3}, PF_AUTO, PF_STEP_OUT) == PF_OK);
  CHECK(mesh.cost == Approx(6.05));
}

TEST_CASE("a catwalk that is too narrow for an agent does not put it on the ground") {
  CompiledMesh mesh(mesh_of({rectangle(0, 0, 20, 20), rectangle(0, 9, 20, 9.5, 8)}), 0.5);
  CHECK(mesh.find({2, 9.2, 8}, {2, 2, 0}) == PF_START_BLOCKED);
  CHECK(mesh.find({2, 9.2, 1}, {2, 2, 0}) == PF_OK);
}

TEST_CASE("any height will do over a single floor, however it slopes round its holes") {
  for (uint32_t seed = 0; seed < 10; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Tiles tiles = random_tiles(seed);
    for (Tile& tile : tiles) {
      for (pf_position& at : tile) at.height = 0.5 * at.x + 0.4 * std::sin(at.y);
    }
    CompiledMesh mesh(mesh_of(tiles));
    for (int trip = 0; trip < 100; ++trip) {
      pf_position point = random_position(tiles, random);
      point.height = (random.fraction() - 0.4) * (trip % 2 == 0 ? 10 : 1000);
      CHECK(mesh.find(point, point) == PF_OK);
    }
  }
}

TEST_CASE("a link's end just off a bridge does not land below it") {
  MeshMap map = mesh_of({rectangle(0, 0, 20, 20), rectangle(0, 9, 20, 11, 8)});
  map.links.push_back({{5, 8.99, 8}, {5, 2, 0}, 1, 0, true});
  CHECK_THROWS_WITH(CompiledMesh{map}, doctest::Contains("not walkable"));
  CompiledMesh mesh(map, 0.3);
  REQUIRE(mesh.find({5, 10, 8}, {5, 2, 0}) == PF_OK);
  CHECK(mesh.cost == Approx(1.7));
}

TEST_CASE("a path that was rounded to floats far from the origin is still on the mesh") {
  for (uint32_t seed = 0; seed < 10; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Tiles tiles = random_tiles(seed);
    const pf_position first = tiles[0][0];
    for (Tile& tile : tiles) {
      for (pf_position& at : tile) at = {at.x - first.x, at.y - first.y};
      for (pf_position& at : tile)
        at = {5000 + 0.8 * at.x - 0.6 * at.y, -5000 + 0.6 * at.x + 0.8 * at.y, 0.1 * at.x};
    }
    CompiledMesh mesh(mesh_of(tiles), seed % 2 == 0 ? 0 : 0.1);
    for (int trip = 0; trip < 30; ++trip) {
      if (mesh.find(random_position(tiles, random), random_position(tiles, random)) != PF_OK)
        continue;
      for (pf_position& at : mesh.points)
        at = {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.height)};
      // With no radius, these ends lie in line with corners, and rounding may hide them.
      if (seed % 2 != 0) CHECK(mesh.path_is_walkable());
      const std::vector<pf_position> rounded = mesh.points;
      for (const pf_position& at : rounded) CHECK(mesh.find(at, at) == PF_OK);
    }
  }
}

}  // namespace pf::test
