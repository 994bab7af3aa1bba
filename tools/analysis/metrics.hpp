// Six figures that describe how hard a map is to search, from section 5 of Lous, "The Influence of
// Graph Metrics on the Performance of Pathfinding Algorithms". docs/analysis.md defines them.
#pragma once

#include "tools/analysis/state_space.hpp"

namespace pf::compiler {

struct MetricOptions {
  uint64_t seed = 1;
  /// How many states to search from. Zero means 1000, or fewer on a large map.
  uint32_t roots = 0;
};

struct Metrics {
  size_t states = 0;
  double longest_path = 0;  ///< The longest best path found.
  double average_degree = 0;
  /// How the states within x steps grow with x squared: 4 on open ground, 0 in a corridor. Nothing
  /// if every island is too small to tell.
  std::optional<double> dimension;
  /// A*'s expansions for each state of its path, averaged over path lengths.
  std::optional<double> difficulty;
  uint32_t highway_dimension = 0;
  size_t roots = 0;  ///< How many were sampled.
};

/// The same seed gives the same values on any thread count.
Metrics measure_metrics(const StateSpace& space, const MetricOptions& options = {});

}  // namespace pf::compiler
