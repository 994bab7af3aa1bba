#pragma once

#include <array>
#include <optional>

#include "compiler/base/progress.hpp"
#include "compiler/base/work_meter.hpp"
#include "compiler/lower/graph.hpp"

namespace pf::compiler {

struct Edge {
  Cost cost;
  Vertex head;
  Vertex skipped;  ///< The vertex that a shortcut bypasses; else kNoVertex.
  uint32_t hops;   ///< How many arcs of the graph it stands for.
};

/// Each vertex's outgoing (forward) and incoming (backward) edges, cheapest first. A symmetric
/// graph stores only the forward side.
struct EdgeLists {
  size_t side_count = 1;
  std::array<std::vector<std::vector<Edge>>, 2> sides;

  std::vector<Edge>& at(Side side, Vertex vertex) { return sides[side % side_count][vertex]; }
  const std::vector<Edge>& at(Side side, Vertex vertex) const {
    return sides[side % side_count][vertex];
  }
};

struct Contraction {
  std::vector<Vertex> order;  ///< The vertices, in the order they were contracted.
  EdgeLists upward;
};

/// About what contracting a graph of this shape takes, if it can be drawn on the ground.
Work usual_contraction_work(double vertex_count, double mean_degree);

/// Contracts independent sets in parallel, with the same result on any thread count. Returns
/// nothing once `meter` refuses the work that seems to be left.
std::optional<Contraction> contract(const Graph& graph, WorkMeter& meter,
                                    const Progress::Report& report);

}  // namespace pf::compiler
