#pragma once

#include "compiler/base/progress.hpp"
#include "compiler/lower/grid/subgoal_graph.hpp"
#include "runtime/grid/blocks.hpp"

namespace pf::compiler {

/// A vertex, and the cells of one block that have it as an anchor.
struct BlockAnchor {
  Vertex vertex;
  uint64_t cells;
};
/// Ordered by vertex.
using BlockAnchors = std::vector<BlockAnchor>;

uint64_t open_cells_of(const rt::GridView& grid, uint32_t block);

/// Asks each cell of one block for its anchors.
BlockAnchors gather_anchors(const rt::GridView& grid, GridConnector& connector, uint32_t block);

/// For a grid without terrain: the same for every block at once, and far faster, by sweeping from
/// each subgoal.
std::vector<BlockAnchors> scatter_anchors(const rt::GridView& grid, const rt::Subgoals& subgoals,
                                          const Progress::Report& report);

}  // namespace pf::compiler
