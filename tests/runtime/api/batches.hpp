// A batch promises the answers of single calls, which each suite checks against its own oracle.
#pragma once

#include "tests/runtime/api/asking.hpp"

namespace pf::test {

inline constexpr uint32_t kEveryFlag = PF_STEPS | PF_SMOOTH | PF_CLOSEST | PF_STEP_OUT;

template <class Point>
void check_batch_paths(Query& query, const std::vector<Point>& starts,
                       const std::vector<Point>& goals, uint32_t flags, Random& random) {
  std::vector<Found<Point>> singles;
  size_t needed = 0;
  for (size_t pair = 0; pair < starts.size(); ++pair)
    needed += singles.emplace_back(find(query, starts[pair], goals[pair], flags)).points.size();
  const size_t capacity =
      random.below(3) == 0 ? random.below(needed + 1) : needed + size_t{random.below(2)} * 99;
  std::vector<Point> points(capacity);
  std::vector<BatchPath> paths(starts.size());
  const Status status = query.paths(starts, goals, points, paths, flags);
  if (singles.empty()) return;
  if (singles[0].status == PF_BAD_ARGUMENT) {
    CHECK(status == PF_BAD_ARGUMENT);
    return;
  }
  REQUIRE(status == (capacity < needed ? PF_SHORT_BUFFER : PF_OK));
  size_t used = 0;
  for (size_t pair = 0; pair < starts.size(); ++pair) {
    const Found<Point>& single = singles[pair];
    const BatchPath& path = paths[pair];
    REQUIRE((path.cost == single.cost && path.count == single.points.size()));
    const bool fits = used + path.count <= capacity;
    REQUIRE(path.status == (fits ? single.status : PF_SHORT_BUFFER));
    if (!fits) continue;
    REQUIRE(path.first == used);
    CHECK(path.link_count == single.links.size());
    CHECK(std::ranges::equal(std::span(points).subspan(used, path.count), single.points));
    used += path.count;
  }
}

/// Asks for a batch of random length, with some of `flags`, between points from `pick()`.
template <class Point, class Pick>
void check_batches(Query& query, Random& random, uint32_t flags, Pick pick) {
  std::vector<Point> starts(random.below(20));
  std::vector<Point> goals(starts.size());
  std::ranges::generate(starts, pick);
  std::ranges::generate(goals, pick);
  check_batch_paths(query, starts, goals, random.below(3) == 0 ? 0 : flags & random.below(16),
                    random);

  std::vector<double> costs(starts.size());
  std::vector<double> costs_alone(starts.size());
  std::vector<Status> statuses(starts.size());
  REQUIRE(query.distances(starts, goals, costs, statuses) == PF_OK);
  REQUIRE(query.distances(starts, goals, costs_alone) == PF_OK);
  CHECK(costs_alone == costs);
  for (size_t pair = 0; pair < starts.size(); ++pair) {
    double cost = 0;
    CHECK(query.distance(starts[pair], goals[pair], cost) == statuses[pair]);
    CHECK(cost == costs[pair]);
  }
}

}  // namespace pf::test
