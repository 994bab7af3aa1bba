// A tree cache holds a few shortest-path trees that each span the map. In one tree, the path
// between two vertices climbs to their lowest common ancestor, so it costs their two depths less
// twice the ancestor's. A query finds that depth in every tree, in constant time, and takes the
// cheapest. The path is legal but not always a best one. Queries keep no state.
//
// To find the ancestor, each tree's preorder is cut into chains that run down to a leaf. Of the
// chains after the first vertex's, up to the second vertex's, one hangs from the ancestor and none
// from higher up, so its depth is a range minimum. This follows Bader, "Pathfinding with trees"
// (2016). docs/trees.md has the whole method.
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

struct Trees {
  uint32_t tree_count = 0;
  Column depth;  ///< The cost from the root, plus 1.
  Column chain;
  Column way_up;            ///< On a graph, the parent. On a grid, the run to the next turn.
  RangeMinimum hang_depth;  ///< By chain; zero for one that starts at a root.
  std::span<const uint32_t> cells_before;  ///< On a grid: by word of its open rows.

  /// A vertex's rows lie together, so a query reads one or two cache lines for each end.
  size_t row(Vertex vertex, uint32_t tree) const { return size_t{vertex} * tree_count + tree; }

  TreeRoute route(Vertex start, Vertex goal) const;

  /// For a route that was found between these ends: returns how many vertices its path
  /// has, and writes them if there is room.
  size_t path(const TreeRoute& route, Vertex start, Vertex goal, std::span<Vertex> vertices) const;
};

}  // namespace pf::rt
