#pragma once

#include "runtime/core/trees/read_trees.hpp"
#include "runtime/core/trees/tree_path.hpp"
#include "runtime/grid/direction.hpp"
#include "runtime/grid/grid_view.hpp"
#include "runtime/grid/waypoints.hpp"

namespace pf::rt {

/// On a grid the way up leads to where the path to the root next turns.
constexpr uint32_t grid_way_up(Direction direction, uint32_t steps) {
  return steps * 8 + static_cast<uint32_t>(direction);
}

/// Cached trees whose vertices are a grid's open cells, numbered row by row.
struct GridTrees {
  const Trees& trees;
  const BitGrid& open;

  /// `cell` is open.
  Vertex vertex_of(Cell cell) const {
    const size_t bit = open.index(cell);
    return trees.cells_before[bit / 64] + count_through(open.words[bit / 64], bit) - 1;
  }
  static Cell above(Cell cell, uint32_t way_up) {
    return moved(cell, static_cast<Direction>(way_up % 8), static_cast<int32_t>(way_up / 8));
  }
  static bool is_needless(Cell before, Cell middle, Cell after) {
    return lies_between(before, middle, after);
  }

  TreeRoute route(Cell start, Cell goal) const {
    return trees.route(vertex_of(start), vertex_of(goal));
  }
  /// Returns how many waypoints the route has, and writes them if there is room.
  size_t waypoints(const TreeRoute& route, Cell start, Cell goal, std::span<Cell> points) const {
    return write_tree_path(trees, route, *this, start, goal, points);
  }
};

[[nodiscard]] bool read_grid_trees(const SectionBytes& section, const GridView& grid, Trees& trees);

}  // namespace pf::rt
