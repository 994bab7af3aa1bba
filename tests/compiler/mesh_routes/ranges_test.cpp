#include <algorithm>
#include <numbers>

#include "tests/compiler/mesh_routes/compiled_mesh.hpp"

namespace pf::test {
namespace {

using doctest::Approx;

constexpr uint32_t kSight = PF_GOAL_IN_SIGHT;

pf_status find_within(CompiledMesh& mesh, pf_position start, const pf_mesh_goal& goal,
                      uint32_t flags = 0, uint64_t budget = rt::kWholeSearch) {
  pf_status status = mesh.request.begin_area(start, goal, flags);
  while (status == PF_IN_PROGRESS) status = mesh.request.advance(budget);
  mesh.points.resize(256);
  pf_path path{};
  status = mesh.request.finish(mesh.points, path);
  mesh.points.resize(path.count);
  mesh.cost = path.cost;
  return status;
}

pf_position part_way(pf_position from, pf_position to, double share) {
  return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

// Points of the ground, most of them just inside the circle or a tile's border, where paths end.
// None is exactly in line with two vertices.
std::vector<pf_position> samples_near(const Tiles& tiles, const pf_mesh_goal& goal,
                                      Random& random) {
  std::vector<pf_position> samples;
  for (int count = 0; count < 60; ++count) {
    const double angle = 2 * std::numbers::pi * random.fraction();
    const double radius = goal.range * (count % 3 == 0 ? random.fraction() : 0.99999);
    samples.push_back(
        {goal.target.x + radius * std::cos(angle), goal.target.y + radius * std::sin(angle)});
  }
  for (const Tile& tile : tiles) {
    for (size_t i = 0; i < tile.size(); ++i) {
      const double share = std::pow(random.fraction(), 3);
      const pf_position border = part_way(tile[i], tile[(i + 1) % tile.size()], share);
      samples.push_back(part_way(border, point_inside(tile), 1e-3));
    }
  }
  std::erase_if(samples, [&](pf_position at) {
    return span_of(at, goal.target) > goal.range || !is_on(tiles, at);
  });
  return samples;
}

struct RangeTruth {
  Tiles tiles;
  MeshOracle oracle;

  // No sample of the region may be cheaper to reach than `cost`.
  template <class Meets>
  void check_none_cheaper(CompiledMesh& mesh, pf_position start, const pf_mesh_goal& goal,
                          Random& random, Meets meets) const {
    const double cost = mesh.cost;
    for (const pf_position sample : samples_near(tiles, goal, random)) {
      if (mesh.find(start, sample, PF_LABELS) != PF_OK || mesh.cost > cost - 1e-5) continue;
      INFO(sample.x, ",", sample.y, " costs ", mesh.cost, " and not ", cost);
      REQUIRE(!meets(sample));
    }
  }

  void check(CompiledMesh& mesh, pf_position start, const pf_mesh_goal& goal,
             Random& random) const {
    INFO(start.x, ",", start.y, " to ", goal.range, " from ", goal.target.x, ",", goal.target.y,
         " flags ", goal.flags);
    find_within(mesh, start, goal, 0, 1);
    const double sliced = mesh.cost;
    const pf_status status = find_within(mesh, start, goal);
    CHECK(mesh.cost == sliced);
    REQUIRE((status == PF_OK || status == PF_NO_PATH));
    if (status == PF_OK) {
      const pf_position end = mesh.points.back();
      const double cost = mesh.cost;
      CHECK(mesh.path_is_walkable());
      CHECK(span_of(end, goal.target) <= goal.range + 1e-6);
      if (goal.flags != 0) CHECK(mesh.sees(end, goal.target));
      REQUIRE(mesh.find(start, end) == PF_OK);
      CHECK(mesh.cost <= cost + 1e-6);
      CHECK(find_within(mesh, end, goal) == PF_OK);
      CHECK(mesh.cost == 0);
      mesh.cost = cost;
    }
    check_none_cheaper(mesh, start, goal, random, [&](pf_position sample) {
      return goal.flags == 0 || oracle.sees(sample, goal.target);
    });
  }
};

// A floor with a gallery 3 above it, which a ramp leads up to from x = 0 to x = 6.
Tiles gallery() {
  return {rectangle(-4, 0, 0, 2),
          rectangle(-4, 2, 20, 12),
          {{0, 0, 0}, {6, 0, 3}, {6, 1, 3}, {0, 1, 0}},
          rectangle(6, 0, 10, 10, 3)};
}

}  // namespace

TEST_CASE("no point within range is cheaper to reach than the end of the path") {
  for (uint32_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    const Tiles tiles = random_tiles(seed);
    Random random(seed);
    const auto inside = [&] { return point_inside(tiles[random.below(tiles.size())]); };
    MeshMap map = mesh_of(tiles);
    for (uint32_t id = 0; id < 3 && seed % 4 == 1; ++id)
      map.links.push_back({inside(), inside(), 0.5, id, id == 0});
    CompiledMesh mesh(map);
    Tiles open;
    std::vector<uint32_t> closed;
    for (uint32_t tile = 0; tile < tiles.size(); ++tile) {
      if (seed % 2 == 0 && tile != 0 && random.below(8) == 0) {
        closed.push_back(tile + 1);
      } else {
        open.push_back(tiles[tile]);
      }
    }
    mesh.edit(closed);
    const RangeTruth truth{open, MeshOracle(open)};
    for (int trip = 0; trip < 12; ++trip) {
      pf_mesh_goal goal{random_position(open, random), random.between(0, 10) / 4.0};
      if (trip % 2 == 0) {
        goal.flags = kSight;
        goal.range *= 1 + trip;
      } else if (trip % 4 == 1) {
        goal.target.x += 6 * random.fraction() - 3;
      }
      truth.check(mesh, random_position(open, random), goal, random);
    }
  }
}

TEST_CASE("a target in a hole is seen wherever it would be if that hole were filled") {
  for (uint32_t seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::vector<std::string> rows(9, std::string(9, '.'));
    for (int count = 0; count < 14; ++count) rows[random.below(9)][random.below(9)] = '#';
    for (size_t y = 2; y < 7; ++y) rows[y].replace(2, 5, ".....");
    CompiledMesh filled(mesh_of(tiles_from(rows)));
    rows[4].replace(3, 3, "###");
    CompiledMesh holed(mesh_of(tiles_from(rows)));
    const Tiles tiles = tiles_from(rows);
    const RangeTruth truth{tiles, MeshOracle({tiles[0]})};
    for (int trip = 0; trip < 8; ++trip) {
      const pf_position start = random_position(tiles, random);
      const pf_mesh_goal goal{
          {3.125 + random.below(22) / 8.0, 4.125 + random.below(6) / 8.0}, 1.0 + trip, 0, kSight};
      if (find_within(holed, start, goal) == PF_OK)
        CHECK(filled.sees(holed.points.back(), goal.target));
      truth.check_none_cheaper(holed, start, goal, random,
                               [&](pf_position at) { return filled.sees(at, goal.target); });
    }
  }
}

TEST_CASE("one arm of an obstacle hides a target from behind the gap to the other") {
  CompiledMesh mesh(mesh_of(tiles_from({".......", ".#.#...", ".#.#...", ".###...", "......."})));
  REQUIRE(find_within(mesh, {5, 1.5}, {{1.5, 1.5}, 9, 0, kSight}) == PF_OK);
  CHECK(mesh.cost == Approx(2.5 / std::sqrt(2.5) * 0.7));
}

TEST_CASE("a shut door is seen from both sides, and nothing else is seen through it") {
  CompiledMesh mesh(mesh_of(tiles_from({"...#...", ".......", "...#..."})));
  mesh.edit({10});
  for (const double x : {0.25, 6.25}) {
    REQUIRE(find_within(mesh, {x, 1.5}, {{3.25, 1.5}, 2, 0, kSight}) == PF_OK);
    CHECK(mesh.cost == Approx(1));
  }
  mesh.edit({10, 12});
  CHECK(find_within(mesh, {0.5, 1.5}, {{5.5, 1.5}, 9}) == PF_OK);
  CHECK(find_within(mesh, {0.5, 1.5}, {{5.5, 1.5}, 9, 0, kSight}) == PF_NO_PATH);
  REQUIRE(find_within(mesh, {0.5, 1.5}, {{5.5, 1.5}, 1}, PF_CLOSEST) == PF_PARTIAL);
  CHECK(mesh.cost == Approx(2.5));
}

TEST_CASE("a target that is too near a wall for the agent is not seen through the wall") {
  CompiledMesh mesh(mesh_of({rectangle(0, 0, 5, 10), rectangle(5.25, 0, 10, 10)}), 0.5);
  CHECK(find_within(mesh, {1, 5}, {{5.5, 5}, 2, 0, kSight}) == PF_NO_PATH);
  REQUIRE(find_within(mesh, {9, 5}, {{5.5, 5}, 2, 0, kSight}) == PF_OK);
  CHECK(mesh.cost == Approx(1.5));
}

TEST_CASE("sight that does not fit in memory at once is searched in sectors") {
  // Each gap between the posts sends a cone over every strip, and the strips cannot be merged.
  Tiles tiles{rectangle(0, -8, 64, 0)};
  for (double x = 0; x < 64; x += 2) tiles.push_back(rectangle(x, 0, x + 1, 0.125));
  const auto is_post = tiles.size();
  for (int row = 0; row < 16; ++row) {
    const double jut = 100 + row % 2;
    tiles.push_back(rectangle(-jut, 0.125 + row / 8.0, 64 + jut, 0.25 + row / 8.0));
  }
  tiles.erase(tiles.begin() + static_cast<ptrdiff_t>(is_post) - 1);
  CompiledMesh mesh(mesh_of(tiles));
  // A query of a world would have room to spare.
  mesh.request = {};
  mesh.request.map().bind(mesh.agent);
  REQUIRE(mesh.request.search.allocate({.methods = {PF_AUTO, PF_POLYANYA}}));
  const pf_mesh_goal goal{{31.25, -7}, 200, 0, kSight};

  rt::TargetSight sight;
  const rt::MeshView& ground = mesh.request.map().ground();
  const rt::MeshSpots eye = rt::locate(ground, goal.target);
  REQUIRE(sight.allocate({}, 0, mesh.request.map().room().faces));
  sight.begin(ground, eye.front().at, eye, HUGE_VAL);
  REQUIRE((sight.next_sector() == PF_OK && sight.next_sector() == PF_OK));

  const RangeTruth truth{tiles, MeshOracle(tiles)};
  Random random(1);
  for (int trip = 0; trip < 10; ++trip)
    truth.check(mesh, {-90.0 + 25 * trip, 0.5 + trip / 8.0}, goal, random);
}

TEST_CASE("a path ends no further above or below the target than the goal's rise") {
  CompiledMesh mesh(mesh_of(gallery()));
  for (const bool is_edited : {false, true}) {
    if (is_edited) mesh.edit({1});
    REQUIRE(find_within(mesh, {15, 8, 0}, {{8, 8, 3}, 4}) == PF_OK);
    CHECK((mesh.cost == Approx(3) && mesh.points.back().height == 0));
    // The ramp is within 1 of the gallery's height from x = 4.
    REQUIRE(find_within(mesh, {1, 0.5, 0.5}, {{8, 8, 3.5}, 50, 1}) == PF_OK);
    CHECK((mesh.cost == Approx(3) && mesh.points.back().height == Approx(2)));
    REQUIRE(find_within(mesh, {5, 0.5, 2.5}, {{8, 8, 0}, 50, 1}) == PF_OK);
    CHECK((mesh.cost == Approx(3) && mesh.points.back().height == Approx(1)));
  }
  CHECK(find_within(mesh, {15, 8, 0}, {{8, 8, 3}, 2}) == PF_NO_PATH);
  mesh.edit({});
  for (const pf_mesh_goal& goal : {pf_mesh_goal{{8, 8, 3}, 2}, {{8, 8, 3}, 4, 0, kSight}}) {
    REQUIRE(find_within(mesh, {15, 8, 0}, goal) == PF_OK);
    CHECK((mesh.points.back().height == 3 && mesh.path_is_walkable()));
  }
}

TEST_CASE("a target in a wall is not seen from the storey above") {
  CompiledMesh mesh(mesh_of(gallery()));
  REQUIRE(find_within(mesh, {8, 8, 3}, {{10.25, 1.5, 0}, 20, 0, kSight}) == PF_OK);
  CHECK(mesh.points.back().x <= 6);
}

TEST_CASE("on hills, no point between the heights is cheaper to reach") {
  for (uint32_t seed = 1; seed < 20; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Tiles tiles = random_tiles(seed);
    for (Tile& tile : tiles) {
      for (pf_position& at : tile) at.height = 0.5 * std::sin(at.x) + 0.4 * std::sin(at.y);
    }
    CompiledMesh mesh(mesh_of(tiles));
    const auto height_of = [&](pf_position at) {
      REQUIRE(mesh.find(at, at) == PF_OK);
      return mesh.points[0].height;
    };
    const RangeTruth truth{tiles, MeshOracle({tiles[0]})};
    for (int trip = 0; trip < 8; ++trip) {
      const pf_position start = random_position(tiles, random);
      const pf_mesh_goal goal{random_position(tiles, random), 3, 0.1};
      const double level = height_of(goal.target);
      if (find_within(mesh, start, goal) == PF_OK)
        CHECK(std::abs(mesh.points.back().height - level) < goal.rise + 1e-5);
      truth.check_none_cheaper(mesh, start, goal, random, [&](pf_position at) {
        return std::abs(height_of(at) - level) < goal.rise;
      });
    }
  }
}

TEST_CASE("a range may be zero, endless, or just touch the ground") {
  CompiledMesh mesh(mesh_of(tiles_from({"....", ".##.", "...."})));
  REQUIRE(find_within(mesh, {0, 0}, {{4, 3}, 0}) == PF_OK);
  CHECK(mesh.cost == Approx(std::sqrt(5) + std::sqrt(10)));
  REQUIRE(find_within(mesh, {0, 0}, {{1e6, 3}, HUGE_VAL}) == PF_OK);
  CHECK(mesh.cost == 0);
  REQUIRE(find_within(mesh, {0, 0}, {{7, -4}, 5}) == PF_OK);
  CHECK(mesh.cost == Approx(4));
  REQUIRE(find_within(mesh, {1.5, 1.25}, {{-1, 1}, 1}, PF_STEP_OUT) == PF_OK);
  CHECK(mesh.cost == Approx(1.75));
  CHECK(find_within(mesh, {1.5, 1.25}, {{0, 0}, 1}) == PF_START_BLOCKED);
  for (const pf_mesh_goal& bad : {pf_mesh_goal{{0, 0}, -1},
                                  {{0, 0}, NAN},
                                  {{NAN, 0}, 1},
                                  {{0, 0}, 1, -1},
                                  {{0, 0}, 1, 0, PF_GOAL_SIDES_ONLY},
                                  {{1e6, 0}, 1, 0, kSight}})
    CHECK(find_within(mesh, {0, 0}, bad) == PF_BAD_ARGUMENT);
  REQUIRE(mesh.open({.methods = {PF_LABELS}}));
  CHECK(find_within(mesh, {0, 0}, {{4, 3}, 1}) == PF_UNSUPPORTED_METHOD);
}

TEST_CASE("a search to a range follows a commit, and gives up early on ground that is shut off") {
  std::vector<std::string> rows(24, std::string(24, '.'));
  for (size_t y = 1; y < 24; y += 2) {
    for (size_t x = y / 2 % 3; x < 24; x += 3) rows[y][x] = '#';
  }
  Tiles tiles = tiles_from(rows);
  tiles.push_back(rectangle(24, 0, 34, 1));
  CompiledMesh mesh(mesh_of(tiles));
  for (const uint32_t flags : {0U, kSight}) {
    mesh.edit({});
    const pf_mesh_goal goal{{33, 0.5}, 3, 0, flags};
    REQUIRE(find_within(mesh, {0.5, 22.5}, goal) == PF_OK);
    REQUIRE(mesh.request.begin_area({0.5, 22.5}, goal, 0) == PF_IN_PROGRESS);
    REQUIRE(mesh.request.advance(5) == PF_IN_PROGRESS);
    mesh.edit({24});
    CHECK(mesh.request.advance(rt::kWholeSearch) == PF_NO_PATH);
    CHECK(mesh.request.search.effort().expanded < 400);
  }
}

}  // namespace pf::test
