#include <algorithm>

#include "compiler/import/mesh/mesh_import.hpp"
#include "tests/compiler/mesh_routes/compiled_mesh.hpp"
#include "tests/support/temp_folder.hpp"

namespace pf::test {
namespace {

using doctest::Approx;

MeshMap with_climb(const Tiles& tiles, double climb) {
  const TempFolder folder;
  compiler::SourceFiles files;
  return compiler::import_mesh_source(folder.write("a.obj", obj_text(tiles)), {.climb = climb},
                                      files);
}

bool has_note(const MeshMap& map, const std::string& words) {
  return std::ranges::any_of(
      map.notes, [&](const std::string& note) { return note.find(words) != std::string::npos; });
}

// Infinite if there is no path.
double cost_on(const MeshMap& map, pf_position start, pf_position goal, double radius = 0) {
  CompiledMesh mesh(map, radius);
  const pf_status status = mesh.find(start, goal);
  REQUIRE((status == PF_OK || status == PF_NO_PATH));
  return status == PF_OK ? mesh.cost : INFINITY;
}

}  // namespace

TEST_CASE("a step is joined if it can be climbed, however long the edge that it meets") {
  for (const double width : {2.0, 100.0}) {
    for (const double step : {0.002, 0.1, 0.25, -0.25, 0.3, 1.01, 4.0}) {
      INFO(width, " wide, ", step, " high");
      const Tiles tiles{rectangle(0, 0, 100, 10),
                        rectangle(50 - width / 2, 10, 50 + width / 2, 14, step)};
      const MeshMap map = mesh_of(tiles);
      const bool is_low = std::abs(step) <= 0.25;
      CHECK(cost_on(map, {50, 5, 0}, {50, 12, step}) == (is_low ? 7 : INFINITY));
      CHECK(has_note(map, "warning") == (step == 0.3));
      CHECK(cost_on(with_climb(tiles, 5), {50, 5, 0}, {50, 12, step}) == 7);
      CHECK(cost_on(with_climb(tiles, 0.05), {50, 5, 0}, {50, 12, step}) ==
            (step == 0.002 ? 7 : INFINITY));
    }
  }
}

TEST_CASE("stairs keep each tread's height, with or without risers and a radius") {
  Tiles tiles;
  for (int tread = 0; tread < 8; ++tread) {
    tiles.push_back(rectangle(tread, 0, tread + 1, 3, tread * 0.2));
    const double x = tread + 1, top = (tread + 1) * 0.2;
    if (tread % 2 == 0)
      tiles.push_back({{x, 0, top - 0.2}, {x, 3, top - 0.2}, {x, 3, top}, {x, 0, top}});
  }
  const MeshMap map = mesh_of(tiles);
  CHECK(has_note(map, "joined 7 steps; the highest is 0.2"));
  for (const double radius : {0.0, 0.4}) {
    CompiledMesh mesh(map, radius);
    for (int tread = 1; tread < 8; ++tread) {
      REQUIRE(mesh.find({0.5, 1, 0}, {tread + 0.1, 1, 0}) == PF_OK);
      CHECK(mesh.cost == Approx(tread - 0.4));
      CHECK(mesh.points.back().height == Approx(tread * 0.2));
    }
  }
}

TEST_CASE("a ramp's side is crossed only where it is low") {
  const MeshMap map =
      mesh_of({rectangle(0, 0, 8, 4), {{0, 4, 0}, {8, 4, 4}, {8, 6, 4}, {0, 6, 0}}});
  CHECK(cost_on(map, {7, 3, 0}, {7, 5, 3.5}) == Approx(2 * std::hypot(6.5, 1)).epsilon(1e-4));
}

TEST_CASE("a landing that meets a ramp at mid height is joined all along") {
  const MeshMap map =
      mesh_of({{{0, 0, 0}, {2, 0, 0}, {2, 8, 4}, {0, 8, 4}}, rectangle(2, 3.6, 9, 4.4, 2)});
  CHECK(cost_on(map, {1, 3.65, 2}, {5, 3.65, 2}) == 4);
}

TEST_CASE("tiles whose borders part and meet again are joined, unless they part by over 1") {
  for (const double bulge : {0.8, 1.2}) {
    const Tiles tiles{rectangle(0, 0, 5, 9),
                      {{5, 0, 0}, {9, 0, 0}, {9, 3, 0}, {5, 3, bulge}},
                      {{5, 3, bulge}, {9, 3, 0}, {9, 6, 0}, {5, 6, bulge}},
                      {{5, 6, bulge}, {9, 6, 0}, {9, 9, 0}, {5, 9, 0}}};
    CHECK((cost_on(mesh_of(tiles), {3, 4.5, 0}, {7, 4.5, 0}) == 4) == (bulge < 1));
    CHECK(cost_on(with_climb(tiles, 0.25), {3, 4.5, 0}, {7, 4.5, 0}) > 4);
  }
}

TEST_CASE("a hairline gap is closed, and a crack is reported with its place") {
  const MeshMap hairline = mesh_of({rectangle(0, 0, 10, 10), rectangle(10.002, 0, 20, 10)});
  CHECK(cost_on(hairline, {1, 5}, {19, 5}) == 18);
  CHECK(has_note(hairline, "closed 2 gaps; the widest is 0.002, at 10,"));
  const MeshMap crack = mesh_of({rectangle(0, 0, 10, 10), rectangle(10.02, 0, 20, 10)});
  CHECK(cost_on(crack, {1, 5}, {19, 5}) == INFINITY);
  CHECK(has_note(crack, "1 crack; the narrowest is 0.02 wide, at 10,0,0"));
}

TEST_CASE("tiles at random heights within the climb give the paths of flat ones") {
  for (uint32_t seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Tiles flat = random_tiles(seed);
    Tiles uneven = flat;
    for (Tile& tile : uneven) {
      const double height = random.below(5) * 0.05;
      for (pf_position& vertex : tile) vertex.height = height;
    }
    const double radius = seed % 2 == 0 ? 0 : 0.1;
    CompiledMesh expected(mesh_of(flat), radius);
    CompiledMesh mesh(mesh_of(uneven), radius);
    for (int trip = 0; trip < 30; ++trip) {
      const pf_position start = point_inside(uneven[random.below(uneven.size())]);
      const pf_position goal = point_inside(uneven[random.below(uneven.size())]);
      const pf_status status = expected.find(start, goal);
      REQUIRE(mesh.find(start, goal) == status);
      if (status == PF_OK) CHECK(mesh.cost == Approx(expected.cost).epsilon(1e-6));
    }
  }
}

TEST_CASE("repeated and overlapping faces are one piece of ground") {
  for (uint32_t seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Tiles once = random_tiles(seed);
    Tiles tiles = once;
    for (int extra = 0; extra < 6; ++extra) {
      Tile tile = once[random.below(once.size())];
      if (extra % 2 == 0) std::ranges::reverse(tile);
      if (extra % 3 == 0) tile.resize(3);
      tiles.insert(tiles.begin() + random.below(tiles.size()), tile);
    }
    const MeshMap map = mesh_of(tiles);
    CHECK(area_of(tiles_of(map)) == Approx(area_of(once)));
    const MeshOracle oracle(once);
    CompiledMesh mesh(map);
    for (int trip = 0; trip < 20; ++trip) {
      const pf_position start = random_position(once, random);
      const pf_position goal = random_position(once, random);
      const std::optional<double> best = oracle.distance(start, goal);
      REQUIRE(mesh.find(start, goal) == (best ? PF_OK : PF_NO_PATH));
      if (best) CHECK(mesh.cost == Approx(*best));
    }
  }
  const MeshMap lapped = mesh_of({rectangle(0, 0, 5.1, 4), rectangle(5, 0, 9, 4, 0.1)});
  CHECK(cost_on(lapped, {1, 2}, {8, 2}) == 7);
}

TEST_CASE("floors stay apart where a baker gave them both the same wrong vertices") {
  Tiles tiles;
  for (const double height : {5.0, 10.0}) {
    tiles.push_back({{0, 2, height}, {2, 0, 0}, {2, 4, 0}});
  }
  for (const double height : {10.0, 5.0}) {
    tiles.push_back({{4, 2, height}, {2, 4, 0}, {2, 0, 0}});
  }
  tiles.push_back(rectangle(10, 0, 40, 30));
  CHECK(cost_on(mesh_of(tiles), {0, 2, 5}, {4, 2, 5}) == 4);
  CHECK(cost_on(mesh_of(tiles), {0, 2, 5}, {4, 2, 10}) == INFINITY);
}

TEST_CASE("level geometry is refused, with what a navmesh is and how to get one") {
  const auto with_rock = [](Tiles tiles, double base, double top) {
    const Tile foot = rectangle(4, 4, 6, 6, base);
    for (size_t i = 0; i < 4; ++i) tiles.push_back({foot[i], foot[(i + 1) % 4], {5, 5, top}});
    return tiles;
  };
  const Tiles floor{rectangle(0, 0, 10, 10)};
  const Tiles cut_floor{rectangle(0, 0, 4, 10), rectangle(6, 0, 10, 10), rectangle(4, 0, 6, 4),
                        rectangle(4, 4, 6, 6), rectangle(4, 6, 6, 10)};
  Tiles stairs = floor;
  for (int tread = 1; tread < 6; ++tread)
    stairs.push_back(rectangle(tread, 4, tread + 1, 6, tread * 0.2));
  const Tiles wall{floor[0], {{5, 2, 0}, {5, 8, 0}, {5, 8, 3}, {5, 2, 3}}};
  for (const Tiles& level :
       {with_rock(floor, -0.1, 6), with_rock(floor, 0.1, 0.8), with_rock(floor, -3, 2),
        with_rock(cut_floor, 0, 3), with_rock(with_rock(floor, 4, 6), 4, 2), stairs, wall}) {
    CHECK_THROWS_WITH(mesh_of(level), doctest::Contains("not a navmesh. A navmesh holds only"));
  }
}

}  // namespace pf::test
