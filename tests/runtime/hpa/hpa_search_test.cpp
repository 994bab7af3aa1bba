#include <doctest/doctest.h>

#include "tests/runtime/hpa/hierarchy.hpp"

namespace pf::test {
namespace {

struct Quality {
  double total = 0;
  double worst = 1;
  int count = 0;
};

// Many goals from a few starts, each compared with Dijkstra's answer.
void try_trips(Hierarchy& hpa, uint32_t seed, Quality& quality) {
  Random random(seed);
  for (int starts = 0; starts < 2; ++starts) {
    const std::optional<pf_cell> start = hpa.grid.random_open_cell(random);
    if (!start) return;
    const std::vector<double> best = hpa.grid.best_costs(*start);
    for (int goals = 0; goals < 12; ++goals) {
      const pf_cell goal = hpa.grid.random_open_cell(random).value_or(*start);
      const double least = best[hpa.grid.view().cell_number(goal)];
      const double cost = hpa.checked_cost(*start, goal);
      REQUIRE(std::isinf(cost) == std::isinf(least));
      if (std::isinf(least) || cost == 0) continue;
      REQUIRE(cost / least > 1 - 1e-7);
      quality = {quality.total + cost / least, std::max(quality.worst, cost / least),
                 quality.count + 1};
    }
  }
}

GridMap large_grid(uint32_t seed, bool with_terrain) {
  GridMap map = random_grid(seed, 220);
  for (uint32_t coat = 0; with_terrain && coat < 12; ++coat)
    add_random_terrain(map, seed * 12 + coat);
  return map;
}

std::vector<pf_cell> waypoints_of(const rt::HpaSearch& search) {
  return {search.waypoints().begin(), search.waypoints().end()};
}

bool same_cells(std::span<const pf_cell> a, std::span<const pf_cell> b) {
  return std::ranges::equal(a, b, rt::same_cell);
}

}  // namespace

TEST_CASE("a legal path is found whenever one exists, at any cluster size and depth") {
  constexpr std::array kSizes{2, 3, 4, 5, 7, 8, 9, 16, 17, 31, 64, 128};
  for (uint32_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    const LinkedGrid grid = LinkedGrid::random(seed, seed % 7 < 3);
    Random random(seed);
    Hierarchy hpa(grid, {kSizes[random.below(kSizes.size())], random.between(1, 5)});
    Quality quality;
    try_trips(hpa, seed, quality);
  }
}

TEST_CASE("paths cost 1% more than the best on average, and 10% at worst") {
  for (const bool with_terrain : {false, true}) {
    Quality quality;
    for (uint32_t seed = 0; seed < 48; ++seed) {
      CAPTURE(seed);
      const LinkedGrid grid(large_grid(seed, with_terrain), seed % 3 == 0 ? 4 : 8);
      Hierarchy hpa(grid, {});
      try_trips(hpa, seed, quality);
    }
    CAPTURE(with_terrain);
    CHECK(quality.total / quality.count <= 1.01);
    CHECK(quality.worst <= 1.10);
  }
}

TEST_CASE("short trips cost the least possible") {
  for (uint32_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    const LinkedGrid grid(random_grid(seed, 14), seed % 3 == 0 ? 4 : 8);
    Hierarchy hpa(grid, {.cluster_size = 5});
    Quality quality;
    try_trips(hpa, seed, quality);
    CHECK(same_cost(quality.worst, 1));
  }
}

TEST_CASE("legs never change once given, and add up to the whole path") {
  size_t most_legs = 0;
  for (uint32_t seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    const LinkedGrid grid(large_grid(seed, seed % 3 == 1), 8);
    Hierarchy hpa(grid, {});
    Random random(seed);
    for (int trip = 0; trip < 10; ++trip) {
      const std::optional<pf_cell> start = grid.random_open_cell(random);
      const std::optional<pf_cell> goal = grid.random_open_cell(random);
      if (!start || !goal || hpa.find(*start, *goal) != PF_OK) continue;
      const std::vector<pf_cell> whole = waypoints_of(hpa.search);
      REQUIRE(hpa.search.plan(grid.view(), hpa.index.view(), *start, *goal) == PF_OK);
      for (size_t given = 1, legs = 1; hpa.search.refine_leg() == PF_IN_PROGRESS; ++legs) {
        REQUIRE(hpa.search.waypoints().size() > given);
        given = hpa.search.waypoints().size();
        REQUIRE(given < whole.size());
        REQUIRE(same_cells(hpa.search.waypoints(), std::span(whole).first(given)));
        most_legs = std::max(most_legs, legs);
      }
      REQUIRE(same_cells(hpa.search.waypoints(), whole));
    }
  }
  CHECK(most_legs > 5);
}

TEST_CASE("a small capacity gives the usual path or says that it ran out") {
  int ran_out = 0;
  int found = 0;
  for (uint32_t seed = 0; seed < 16; ++seed) {
    CAPTURE(seed);
    const LinkedGrid grid(random_grid(seed, 150), 8);
    Hierarchy roomy(grid, {});
    Hierarchy tight(grid, {}, 1 + seed * 10);
    Random random(seed);
    for (int trip = 0; trip < 20; ++trip) {
      const std::optional<pf_cell> start = grid.random_open_cell(random);
      const std::optional<pf_cell> goal = grid.random_open_cell(random);
      if (!start || !goal) continue;
      const pf_status status = tight.find(*start, *goal);
      ++(status == PF_OUT_OF_NODES ? ran_out : found);
      if (status == PF_OUT_OF_NODES) continue;
      REQUIRE(status == roomy.find(*start, *goal));
      REQUIRE(same_cells(tight.search.waypoints(), roomy.search.waypoints()));
    }
  }
  CHECK(std::min(ran_out, found) > 10);
}

TEST_CASE("clusters that meet only between two walls stay apart") {
  const LinkedGrid grid(grid_from({"..##", "..##", "##..", "##.."}), 8);
  CHECK(Hierarchy(grid, {2, 1}).find({0, 0}, {3, 3}) == PF_NO_PATH);
}

TEST_CASE("cheap links and cheap terrain are worth walking away from the goal") {
  LinkedGrid corridor(grid_from({"........."}), 4);
  corridor.add_link({0, 0}, {6, 0}, 1);
  Hierarchy linked(corridor, {2, 2});
  CHECK(linked.checked_cost({2, 0}, {6, 0}) == 3);
  CHECK(linked.checked_cost({6, 0}, {2, 0}) == 4);

  const LinkedGrid swamp(grid_from({".999.", "....."}), 4);
  CHECK(Hierarchy(swamp, {2, 1}).checked_cost({0, 0}, {4, 0}) == 6);
}

TEST_CASE("a narrow road is followed wherever it crosses between clusters") {
  for (int32_t road = 0; road < 40; ++road) {
    GridMap map = grid_from(std::vector<std::string>(40, std::string(150, '9')));
    for (int32_t x = 0; x < map.width; ++x) map.at(x, road) = compiler::kPlain;
    const LinkedGrid grid(map, 8);
    CHECK(Hierarchy(grid, {16, 3}).checked_cost({0, road}, {149, road}) == 149);
  }
}

TEST_CASE("open ground is crossed in one segment") {
  const LinkedGrid grid(grid_from({"......", "......", "......"}), 8);
  Hierarchy hpa(grid, {2, 2});
  CHECK(hpa.checked_cost({0, 1}, {5, 1}) == 5);
  CHECK(same_cost(hpa.checked_cost({5, 2}, {0, 0}), 3 + 2 * std::sqrt(2)));
  CHECK(hpa.search.waypoints().size() == 2);
}

}  // namespace pf::test
