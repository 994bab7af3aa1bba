#pragma once

#include "compiler/lower/graph.hpp"
#include "pf/compiler/graph_map.hpp"

namespace pf::compiler {

struct WeightedGraph {
  Graph graph;
  /// Weights are multiplied by this and arcs of no weight cost 1. No path holds this many of them,
  /// so dividing gives the weight back, and every search may assume positive costs.
  Cost cost_scale = 1;
};

/// Throws if a path's weight could be too great to report exactly.
WeightedGraph lower_graph(const GraphMap& map);

}  // namespace pf::compiler
