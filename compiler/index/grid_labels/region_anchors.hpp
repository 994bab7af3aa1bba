#pragma once

#include "compiler/base/progress.hpp"
#include "compiler/lower/grid/subgoal_graph.hpp"
#include "runtime/grid/index/label_regions.hpp"

namespace pf::compiler {

/// A cell's anchors are the vertices that it sees, and so the places where its paths can join the
/// graph. This is one vertex, with a bit for each cell of one region that has it as an anchor.
struct RegionAnchor {
  Vertex vertex;
  uint64_t cells;
};
/// Ordered by vertex.
using RegionAnchors = std::vector<RegionAnchor>;

uint64_t open_cells_of(const rt::GridView& grid, uint32_t region);

/// Asks each open one of these cells of a region for its anchors.
RegionAnchors gather_anchors(const rt::GridView& grid, GridConnector& connector, uint32_t region,
                             uint64_t cells = UINT64_MAX);

/// Gives what `gather_anchors` would for every region, but far faster, by sweeping outwards from
/// each subgoal. It works only on a grid without terrain.
std::vector<RegionAnchors> scatter_anchors(const rt::GridView& grid, const rt::Subgoals& subgoals,
                                           const Progress::Report& report);

}  // namespace pf::compiler
