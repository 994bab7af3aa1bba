#include "tools/analysis/metrics.hpp"

#include <tbb/parallel_for.h>

#include <numeric>

#include "tools/analysis/highway_dimension.hpp"
#include "tools/analysis/length_buckets.hpp"
#include "tools/analysis/statistics.hpp"

namespace pf::compiler {
namespace {

constexpr size_t kUsualRoots = 1000;
constexpr uint32_t kDifficultyBuckets = 50;

std::optional<double> dimension_of(const PathTree& tree) {
  constexpr uint32_t kUnknown = UINT32_MAX;
  std::vector<uint32_t> depths(tree.cost.size(), kUnknown);
  std::vector<double> counts{1};
  std::vector<Vertex> trail;
  for (Vertex state : tree.reached) {
    for (; depths[state] == kUnknown && tree.cost[state] != 0; state = tree.parent[state])
      trail.push_back(state);
    for (uint32_t depth = tree.cost[state] == 0 ? 0 : depths[state]; !trail.empty();
         trail.pop_back()) {
      depths[trail.back()] = ++depth;
      if (depth == counts.size()) counts.push_back(0);
      ++counts[depth];
    }
  }
  // Only the first half of the depths is fitted, since after that the map's edges slow the growth.
  counts.resize(counts.size() / 2);
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  return counts.size() < 3 ? std::nullopt : std::optional(quadratic_coefficient(counts));
}

std::optional<double> difficulty_of(const StateSpace& space, std::span<const StateTrip> trips) {
  std::vector<std::optional<double>> ratios(trips.size());
  tbb::parallel_for(size_t{0}, trips.size(), [&](size_t trip) {
    ratios[trip] = space.expansions_per_step(trips[trip].start, trips[trip].goal);
  });
  return mean_of(ratios);
}

}  // namespace

Metrics measure_metrics(const StateSpace& space, const MetricOptions& options) {
  Metrics metrics{.states = space.states().size()};
  if (metrics.states == 0) return metrics;
  Cost least_arc = kNoCost;
  size_t arc_count = 0;
  std::vector<Arc> arcs;
  for (const Vertex state : space.states()) {
    space.list_arcs(state, arcs);
    arc_count += arcs.size();
    for (const Arc& arc : arcs) least_arc = std::min(least_arc, arc.cost);
  }
  metrics.average_degree = static_cast<double>(arc_count) / static_cast<double>(metrics.states);

  Random random(options.seed);
  const std::vector<Vertex> roots =
      sample_of(space.states(),
                options.roots != 0 ? options.roots : affordable_roots(space, kUsualRoots), random);
  metrics.roots = roots.size();
  HighwayEstimate highways(space, least_arc, roots.size());
  LengthBuckets buckets(space, roots, kDifficultyBuckets);
  std::vector<std::optional<double>> dimensions(roots.size());
  tbb::parallel_for(size_t{0}, roots.size(), [&](size_t root) {
    const PathTree& tree = space.flood(roots[root], kForward);
    Random own(options.seed << 32 | root);
    highways.add_tree(root, tree, own);
    buckets.add_tree(root, tree, own);
    dimensions[root] = dimension_of(tree);
  });
  metrics.longest_path = space.length(buckets.longest());
  metrics.dimension = mean_of(dimensions);
  metrics.highway_dimension = highways.finish();
  const auto trips_per_bucket = static_cast<uint32_t>(std::clamp<size_t>(roots.size() / 20, 1, 10));
  metrics.difficulty = difficulty_of(space, buckets.choose(trips_per_bucket, random));
  return metrics;
}

}  // namespace pf::compiler
