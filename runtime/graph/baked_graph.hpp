#pragma once

#include "runtime/graph/coordinates.hpp"
#include "runtime/graph/graph_view.hpp"

namespace pf::rt {

/// A weighted graph and what is known about it as a whole.
struct BakedGraph {
  GraphView view;
  Coordinates coordinates;
  Column island;            ///< Each vertex's component, with every arc taken both ways.
  uint32_t first_node = 0;  ///< What the source calls vertex zero.
  /// Costs are weights times this, and an arc of no weight costs 1, so every cost is positive.
  Cost cost_scale = 1;
  bool directed = false;

  double weight(Cost cost) const {
    const Cost whole = cost_scale == 1 ? cost : cost / cost_scale;
    return static_cast<double>(whole);
  }
};

}  // namespace pf::rt
