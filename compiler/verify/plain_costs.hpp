#pragma once

#include <vector>

#include "runtime/graph/baked_graph.hpp"
#include "runtime/grid/grid_view.hpp"

namespace pf::compiler {

// The textbook Dijkstra's search, which shares nothing with the runtime's own.

/// The cost to each goal, infinite where there is no path. At any angle it searches the corners.
std::vector<double> plain_costs(const rt::GridView& grid, rt::Cell start,
                                std::span<const rt::Cell> goals);
std::vector<double> plain_costs(const rt::BakedGraph& graph, rt::Vertex start,
                                std::span<const rt::Vertex> goals);

}  // namespace pf::compiler
