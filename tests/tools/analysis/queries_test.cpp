#include "tools/analysis/queries.hpp"

#include <tbb/task_arena.h>

#include "tests/support/temp_folder.hpp"
#include "tests/tools/analysis/opened.hpp"
#include "tools/analysis/effort_buckets.hpp"
#include "tools/analysis/solver.hpp"
#include "tools/generate/grids.hpp"

namespace pf::test {
namespace {

using namespace compiler;

double oracle_cost(const GridMap& map, const Trip& trip) {
  const Cell start{static_cast<int32_t>(trip.start.x), static_cast<int32_t>(trip.start.y)};
  return dijkstra_costs(map, 8, start)[static_cast<size_t>(trip.goal.y * map.width + trip.goal.x)];
}

std::vector<uint64_t> skewed_efforts(uint32_t seed, size_t count) {
  Random random(seed);
  std::vector<uint64_t> efforts(count);
  for (uint64_t& effort : efforts) effort = random.below(1 + random.below(1 + seed * seed * 9));
  std::ranges::sort(efforts);
  return efforts;
}

/// The widest that the narrowest of `clusters` runs of `buckets` can be, by trying every cut.
uint64_t best_width(std::span<const uint64_t> efforts, std::span<const Bucket> buckets,
                    size_t clusters) {
  const auto width = [&](size_t count) {
    return efforts[buckets[count - 1].end - 1] - efforts[buckets[0].begin];
  };
  if (clusters == 1) return width(buckets.size());
  uint64_t best = 0;
  for (size_t count = 1; count + clusters - 1 <= buckets.size(); ++count)
    best = std::max(
        best, std::min(width(count), best_width(efforts, buckets.subspan(count), clusters - 1)));
  return best;
}

}  // namespace

TEST_CASE("effort buckets cover the samples in order, with 10 to 19 in each") {
  for (uint32_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    const std::vector<uint64_t> efforts = skewed_efforts(seed, 10 + seed * 37);
    size_t next = 0;
    for (const Bucket& bucket : split_by_effort(efforts, 10)) {
      CHECK(std::exchange(next, bucket.end) == bucket.begin);
      CHECK(bucket.size() / 10 == 1);
    }
    CHECK(next == efforts.size());
  }
}

TEST_CASE("clusters are as even in effort as any cut can make them") {
  for (uint32_t seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    const std::vector<uint64_t> efforts = skewed_efforts(seed, 200);
    const std::vector<Bucket> buckets = split_by_effort(efforts, 10);
    const std::vector<Bucket> kept = spread_by_effort(efforts, buckets, 6);
    REQUIRE(kept.size() == 6);
    CHECK(kept.front().begin == 0);
    CHECK(kept.back().end == efforts.size());
    uint64_t narrowest = UINT64_MAX;
    for (size_t cluster = 1; cluster < 5; ++cluster)
      narrowest =
          std::min(narrowest, efforts[kept[cluster].end - 1] - efforts[kept[cluster - 1].end]);
    CHECK(narrowest == best_width(efforts, std::span(buckets).subspan(1, buckets.size() - 2), 4));
  }
}

TEST_CASE("length buckets are full, and each holds longer paths than the one before") {
  const GridMap map = generate_noise(30, 30, 0.25, 2);
  const auto trips = queries_by_length(*Opened(map).space, {.bucket_count = 8, .per_bucket = 4});
  REQUIRE(trips.size() == 32);
  std::array<double, 9> longest_before{};
  for (const auto& [trip, bucket] : trips) {
    const double cost = oracle_cost(map, trip);
    CHECK(std::isfinite(cost));
    CHECK(cost > longest_before[bucket]);
    longest_before[bucket + 1] = std::max(longest_before[bucket + 1], cost);
  }
}

TEST_CASE("effort queries rise in the lesser of the two directions' expansions, on any threads") {
  const Opened opened(generate_rooms(90, 90, 9, 1));
  const auto make = [&] {
    return queries_by_effort(opened.view, *opened.space, {.bucket_count = 10, .samples = 600});
  };
  const auto trips = make();
  REQUIRE(trips.size() == 100);
  Solver solver(opened.view, {.method = PF_ASTAR});
  const auto expansions = [&](const Trip& trip) {
    REQUIRE(solver.solve(trip) == PF_OK);
    return solver.report().expanded;
  };
  uint64_t before = 0;
  for (const auto& [trip, bucket] : trips) {
    const uint64_t effort = std::min(expansions(trip), expansions({trip.goal, trip.start}));
    CHECK(std::exchange(before, effort) <= effort);
  }
  CHECK(scenario_text(opened.view, "a", trips) ==
        scenario_text(opened.view, "a", tbb::task_arena(1).execute(make)));
}

TEST_CASE("a scenario reads back, whatever its map is called") {
  for (const AnyMap& map :
       {AnyMap(generate_maze(20, 20, 2, 1)), AnyMap(line_graph(30)), AnyMap(bent_mesh())}) {
    const Opened opened(map);
    const auto trips = queries_by_effort(opened.view, *opened.space, {.samples = 50});
    const TempFolder folder;
    const Scenario read =
        read_scenario(folder.write(opened.view.kind() == PF_GRAPH ? "a.p2p" : "a.scen",
                                   scenario_text(opened.view, "odd\n 1\tname", trips)));
    REQUIRE(!trips.empty());
    REQUIRE(read.trips.size() == trips.size());
    CHECK(read.trips.back().goal.x == trips.back().trip.goal.x);
  }
}

TEST_CASE("a map with no two places joined has no queries") {
  for (const char* row : {"###", ".#."}) {
    const Opened opened(grid_from({row}));
    CHECK(queries_by_length(*opened.space, {}).empty());
    CHECK(queries_by_effort(opened.view, *opened.space, {}).empty());
  }
}

}  // namespace pf::test
