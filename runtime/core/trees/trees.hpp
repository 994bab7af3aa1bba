// Bader, "Pathfinding with trees" (2016).
#pragma once

#include <span>

#include "runtime/base/cost.hpp"
#include "runtime/core/trees/range_minimum.hpp"

namespace pf::rt {

inline constexpr uint32_t kMaxTrees = 64;

/// The best way between two vertices along any one tree.
struct TreeRoute {
  Cost cost = kNoCost;  ///< `kNoCost` if they are not joined.
  uint32_t tree = 0;
  Cost meeting_depth = 0;  ///< Of their lowest common ancestor.
};

/// Cached shortest-path trees. Their paths are legal but not always best. Queries keep no state.
///
/// A tree's preorder is cut into chains, each running down to a leaf. Two vertices meet at the
/// least depth that any chain after the first one's, up to the second one's, hangs from.
struct Trees {
  uint32_t tree_count = 0;
  Column depth;  ///< The cost from the root, plus 1.
  Column chain;
  Column way_up;
  RangeMinimum hang_depth;                 ///< By chain; zero for one that starts at a root.
  std::span<const uint32_t> cells_before;  ///< On a grid: by word of its open rows.

  /// A vertex's rows lie together, so a query reads one or two cache lines for each end.
  size_t row(Vertex vertex, uint32_t tree) const { return size_t{vertex} * tree_count + tree; }

  TreeRoute route(Vertex start, Vertex goal) const;

  /// For a route that was found between these ends: returns how many vertices its path
  /// has, and writes them if there is room.
  size_t path(const TreeRoute& route, Vertex start, Vertex goal, std::span<Vertex> vertices) const;
};

}  // namespace pf::rt
