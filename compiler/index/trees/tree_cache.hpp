// A tree cache is a few shortest-path trees. A query climbs from both its ends to where they meet,
// in whichever tree makes that cheapest. This follows Bader, "Pathfinding with trees" (2016).
#pragma once

#include "compiler/lower/graph.hpp"
#include "runtime/grid/grid_view.hpp"

namespace pf::compiler {

enum class RootPlacement : uint8_t { kSpread, kRandom };

struct TreeOptions {
  uint32_t tree_count = 8;
  RootPlacement roots = RootPlacement::kSpread;
};

/// A shortest-path tree in each component. `rt::Trees` explains the terms.
struct CachedTree {
  // One of each for every vertex.
  std::vector<Cost> depth;
  std::vector<uint32_t> way_up;
  std::vector<uint32_t> chain;

  /// For each chain, the depth of the vertex that it hangs from.
  std::vector<Cost> hang_depth;
};

struct TreeCache {
  std::vector<CachedTree> trees;
  std::vector<uint32_t> cells_before;  ///< Empty for a graph.
};

/// Throws unless the grid has 4 or 8 moves and no links.
TreeCache build_trees(const rt::GridView& grid, const TreeOptions& options);
/// Throws unless the graph is symmetric.
TreeCache build_trees(const Graph& graph, const TreeOptions& options);

}  // namespace pf::compiler
