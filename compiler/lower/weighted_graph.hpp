#pragma once

#include "compiler/lower/graph.hpp"
#include "pf/compiler/graph_map.hpp"

namespace pf::compiler {

struct WeightedGraph {
  Graph graph;
  /// Weights are multiplied by this, and an arc of zero weight costs 1, so that every search may
  /// assume positive costs. No best path has this many arcs, so dividing its cost gives its weight
  /// back.
  Cost cost_scale = 1;
};

/// Throws if a path's weight could be too great to report exactly.
WeightedGraph lower_graph(const GraphMap& map);

}  // namespace pf::compiler
