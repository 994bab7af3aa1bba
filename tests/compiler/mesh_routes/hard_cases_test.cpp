#include <tbb/task_arena.h>

#include <algorithm>

#include "tests/compiler/mesh_routes/compiled_mesh.hpp"

namespace pf::test {
namespace {

using doctest::Approx;

// A ground floor, a ramp beside it, and a gallery that comes back over the ground floor.
Tiles two_floors() {
  return {rectangle(0, 0, 4, 8),
          {{4, 0, 0}, {10, 0, 3}, {10, 2, 3}, {4, 2, 0}},
          rectangle(10, 0, 12, 8, 3),
          rectangle(0, 6, 10, 8, 3)};
}

void check_route(CompiledMesh& mesh, pf_position start, pf_position goal, double cost,
                 size_t waypoints) {
  for (const pf_method method : kMeshMethods) {
    CAPTURE(method);
    REQUIRE(mesh.find(start, goal, method) == PF_OK);
    CHECK(mesh.cost == Approx(cost).epsilon(1e-7));
    CHECK(mesh.points.size() == waypoints);
    CHECK(mesh.path_is_walkable());
  }
}

void check_status(CompiledMesh& mesh, pf_position start, pf_position goal, pf_status status) {
  for (const pf_method method : kMeshMethods) CHECK(mesh.find(start, goal, method) == status);
  CHECK(mesh.request.reachable(start, goal) == status);
}

}  // namespace

TEST_CASE("rounding at a tile seam adds no turn") {
  Tiles tiles{rectangle(4999, 4999, 5000, 5000), rectangle(5000, 4999, 5001, 5000),
              rectangle(4999, 5000, 5000, 5001), rectangle(5000, 5000, 5001, 5001)};
  for (Tile& tile : tiles) {
    const auto corner =
        std::ranges::find_if(tile, [](auto at) { return at.x == 5000 && at.y == 5000; });
    corner->y = 5000.0005;
    CompiledMesh mesh(mesh_of(tiles));
    check_route(mesh, {4999.5, 4999.5}, {5000.5, 5000.5}, std::sqrt(2.0), 2);
    corner->y = 5000;
  }
}

TEST_CASE("no path walks through the air") {
  CompiledMesh mesh(
      mesh_of({{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}}, {{0, 0, 3}, {4, 0, 3}, {0, 4, 3}}}));
  check_status(mesh, {1, 1, 0}, {1, 1, 3}, PF_NO_PATH);
  REQUIRE(mesh.approach({1, 1, 0}, {2, 1, 3}) == PF_OK);
  CHECK(mesh.points.back().height == 0);
  CHECK(mesh.cost == 1);
}

TEST_CASE("a height picks the floor, and waypoints carry theirs") {
  CompiledMesh mesh(mesh_of(two_floors()));
  check_route(mesh, {1, 7, 0.4}, {3, 7, 1.2}, 2, 2);
  check_route(mesh, {1, 7, 0}, {1, 7, 2}, std::hypot(3, 5) + 6 + 4 + std::hypot(9, 1), 5);
  std::vector<double> heights;
  heights.reserve(mesh.points.size());
  for (const pf_position& point : mesh.points) heights.push_back(point.height);
  CHECK(heights == std::vector<double>{0, 0, 3, 3, 3});
  CHECK_FALSE(mesh.sees({1, 7, 0}, {3, 7, 3}));
  check_route(mesh, {1, 1, 0}, {6, 1, 0}, 5, 2);
  CHECK(mesh.points.back().height == Approx(1));
}

TEST_CASE("a wall on one floor does not narrow another") {
  CompiledMesh mesh(mesh_of(two_floors()), 0.5);
  check_route(mesh, {2, 1, 0}, {2, 7, 0}, 6, 2);
  check_route(mesh, {1, 7, 3}, {11, 7, 3}, 10, 2);
  CHECK(mesh.request.reachable({1, 7, 0}, {1, 7, 3}) == PF_OK);
  check_status(mesh, {2, 1, 0}, {0.4, 3, 0}, PF_GOAL_BLOCKED);
}

TEST_CASE("a stair that winds round a pole is climbed by touching the pole") {
  const pf_position rim[] = {{2, 0}, {0, 2}, {-2, 0}, {0, -2}};
  Tiles tiles;
  for (size_t step = 0; step < 7; ++step) {
    const auto at = [&](size_t i) {
      return pf_position{rim[i % 4].x, rim[i % 4].y, static_cast<double>(i)};
    };
    tiles.push_back({{0, 0, 3}, at(step), at(step + 1)});
  }
  CompiledMesh mesh(
      import_text("stair.obj", obj_text(tiles) + obj_text({rectangle(5, 5, 20, 20)})));
  check_route(mesh, {0.75, 0.75, 1}, {0.75, 0.75, 4}, 2 * std::hypot(0.75, 0.75), 3);
  check_route(mesh, {0.75, 0.75, 1}, {-0.75, 0.75, 5}, 2 * std::hypot(0.75, 0.75), 3);
}

TEST_CASE("a wall of no thickness is walked round") {
  CompiledMesh mesh(import_text("fence.mesh", R"(mesh 3 9 4
    0 0  2 0  4 0  0 2  2 2  4 2  0 4  2 4  4 4
    1 4 1 2 5 4  0 0 -2 3
    1 4 2 3 6 5  -1 0 0 4
    1 4 4 5 8 7  0 1 4 0
    1 4 5 6 9 8  3 2 0 0)"));
  check_route(mesh, {1, 1}, {3, 1}, 2 * std::sqrt(2.0), 3);
  check_route(mesh, {2, 4}, {2, 0}, 4, 2);
  check_route(mesh, {2, 1}, {3, 1}, 1, 2);
}

TEST_CASE("no path squeezes between obstacles that touch") {
  CompiledMesh mesh(mesh_of(tiles_from({".#", "#."})));
  check_status(mesh, {0.5, 0.5}, {1.5, 1.5}, PF_NO_PATH);
  check_route(mesh, {1, 1}, {1.5, 1}, 0.5, 2);
  check_route(mesh, {1, 1}, {0.5, 1}, 0.5, 2);
}

TEST_CASE("a sliver a millionth as wide as it is long is passed") {
  CompiledMesh mesh(import_text("sliver.poly", R"(polygon 1 1 2
    4  0 0  12 0  12 4  0 4
    4  1 0  1 2  11 2  11 0
    4  1 2.00001  1 4  11 4  11 2.00001)"));
  check_route(mesh, {0, 2}, {12, 2}, 12, 2);
  check_route(mesh, {0, 1}, {12, 1}, 10 + 2 * std::sqrt(2.0), 4);
}

TEST_CASE("each way to fail has its own status") {
  CompiledMesh mesh(mesh_of(tiles_from({"...", ".#.", "..."})));
  check_status(mesh, {1.5, 1.5}, {0, 0}, PF_START_BLOCKED);
  check_status(mesh, {0, 0}, {1.5, 1.5}, PF_GOAL_BLOCKED);
  check_status(mesh, {0, 0}, {-1, 0}, PF_OUT_OF_BOUNDS);
  check_status(mesh, {NAN, 0}, {1, 1e300}, PF_OUT_OF_BOUNDS);
  check_route(mesh, {0.5, 0.5}, {0.5, 0.5}, 0, 1);
}

TEST_CASE("running out of nodes is a status") {
  CompiledMesh mesh(mesh_of(tiles_from({".....", ".#.#.", ".....", ".#.#.", "....."})));
  REQUIRE(mesh.open({.methods = {PF_POLYANYA}, .node_capacity = 1}));
  CHECK(mesh.find({2.5, 2.5}, {0, 0}, PF_POLYANYA) == PF_OUT_OF_NODES);
}

TEST_CASE("a point that rounding put just off a slanted wall is on it") {
  CompiledMesh mesh(mesh_of({{{0, 0}, {7, 3}, {0, 5}}}));
  for (double x = 0.1; x < 7; x += 0.37) {
    CHECK(mesh.find({x, x * 3 / 7}, {0, 5}) == PF_OK);
    CHECK(mesh.find({x, x * 3 / 7 - 1e-3}, {0, 5}) == PF_START_BLOCKED);
  }
}

TEST_CASE("of points equally close to the goal, the cheapest to reach is taken") {
  CompiledMesh mesh(mesh_of(tiles_from({".....", ".###.", ".#.#.", ".###.", "....."})));
  for (const pf_position start : {pf_position{4.5, 2.5}, {0.5, 2.5}, {2.5, 0.5}, {2.5, 4.5}}) {
    REQUIRE(mesh.approach(start, {2.5, 2.5}) == PF_OK);
    CHECK(mesh.cost == 0.5);
  }
  CHECK(rt::nearest_spots(mesh.request.map().ground(), {1.25, 2.5}, 0.2).empty());
  const rt::MeshSpots spots = rt::nearest_spots(mesh.request.map().ground(), {1.25, 2.5}, 0.3);
  REQUIRE(!spots.empty());
  CHECK(span_of(position_of(mesh.request.map().ground(), spots.front()), {1, 2.5}) == 0);
}

TEST_CASE("closing a door spoils a held path, and opening it brings the baked one back") {
  CompiledMesh mesh(mesh_of(tiles_from({"...", ".#.", "..."})));
  check_route(mesh, {0.5, 0.5}, {2.5, 0.5}, 2, 2);
  mesh.edit({7});
  CHECK(mesh.path_is_walkable());
  mesh.edit({2});
  CHECK_FALSE(mesh.path_is_walkable());
  check_route(mesh, {0.5, 0.5}, {2.5, 0.5}, 1 + 2 * std::hypot(0.5, 1.5), 4);

  mesh.reports_stale = true;
  CHECK(mesh.find({0.5, 0.5}, {2.5, 0.5}, PF_LABELS) == PF_STALE_INDEX);
  mesh.edit({});
  CHECK(mesh.find({0.5, 0.5}, {2.5, 0.5}, PF_LABELS) == PF_OK);
}

TEST_CASE("a round agent's paths are the shortest that keep their distance from walls") {
  for (uint32_t seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    const Tiles tiles = random_tiles(seed);
    const MeshOracle ground(tiles);
    CompiledMesh mesh(mesh_of(tiles), 0.125);
    Random random(seed);
    for (int trip = 0; trip < 20; ++trip) {
      const pf_position start = random_position(tiles, random);
      const pf_position goal = random_position(tiles, random);
      if (mesh.find(start, goal, PF_POLYANYA) != PF_OK) continue;
      const double cost = mesh.cost;
      CHECK(cost >= *ground.distance(start, goal) - 1e-6);
      check_route(mesh, start, goal, cost, mesh.points.size());
    }
  }
  // Round one corner: two tangents, and the arc between them.
  CompiledMesh mesh(mesh_of({rectangle(0, 0, 10, 4), rectangle(0, 4, 4, 10)}), 1);
  REQUIRE(mesh.find({9, 3}, {3, 9}) == PF_OK);
  CHECK(mesh.cost >= 10 + M_PI / 2);
  CHECK(mesh.cost <= 10 + 1.02 * M_PI / 2);
}

TEST_CASE("any thread count compiles a mesh to the same bytes") {
  const MeshMap map = mesh_of(random_tiles(8));
  const auto bytes_with = [&](int threads) {
    return tbb::task_arena(threads).execute([&] { return CompiledMesh(map, 0.1).bytes; });
  };
  CHECK(bytes_with(1) == bytes_with(2));
}

TEST_CASE("labels over the budget give way to the hierarchy") {
  const MeshMap map = mesh_of(random_tiles(8));
  const auto sections =
      sections_of(map, {.budget_bytes = sections_of(map, {})[1].bytes.size() - 1});
  REQUIRE(sections.size() == 3);
  CHECK(sections[1].kind == compiler::SectionKind::Ch);
}

}  // namespace pf::test
