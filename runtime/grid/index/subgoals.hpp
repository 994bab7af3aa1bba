// Subgoals are the cells of a grid where a best path may have to bend, such as the outer corners of
// walls. They are the vertices of the graph that labels and a ch are built on. Any other cell joins
// that graph through its anchors: the subgoals that it can walk to as if on open ground, with no
// other subgoal on the way. `find_direct_subgoals` finds them by stepping along each diagonal, and
// casting rays along the rows and columns, 64 cells at a time.
//
// This follows Uras, Koenig and Hernandez, "Subgoal Graphs for Optimal Pathfinding in Eight-
// Neighbor Grids". Here a corner stops only the routes that are tangent to it, which leaves far
// fewer arcs.
#pragma once

#include "runtime/grid/grid_view.hpp"

namespace pf::rt {

/// A set of quadrants, each with its two axes.
enum Quadrants : uint8_t {
  kNoQuadrants = 0,
  kFalling = 1,  ///< Where x and y grow together, and where they shrink together.
  kRising = 2,
  kAllQuadrants = 3,
};

/// Roughly where subgoals lie, so that a scan can skip most rows and columns unread. Each of those
/// has a word, with a bit for each of 64 equal stretches that is set if the stretch has a subgoal.
struct SubgoalHints {
  std::span<const uint64_t> rows;
  std::span<const uint64_t> columns;

  /// A stretch is 2 to this power cells long.
  static int shift(const GridView& grid) {
    return static_cast<int>(
        std::bit_width(static_cast<uint32_t>(std::max(grid.width(), grid.height()) - 1) / 64));
  }
};

/// The cells where a best path may have to bend: corners, the ends of links, and cells beside a
/// different terrain. They are the vertices of the grid's graph, numbered row by row.
struct Subgoals {
  CellSet falling_free;  ///< Open cells where no falling route has to bend.
  CellSet rising_free;
  SubgoalHints falling_hints;
  SubgoalHints rising_hints;
  std::span<const uint32_t> vertices_before;  ///< The subgoals before each word of the rows.
  std::span<const Cell> cells;                ///< By vertex.

  uint64_t subgoals_in(const GridView& grid, size_t word) const {
    return grid.open.rows.words[word] &
           ~(falling_free.rows.words[word] & rising_free.rows.words[word]);
  }
  Vertex vertex_at(const GridView& grid, Cell cell) const {
    const size_t bit = grid.open.rows.index(cell);
    return vertices_before[bit / 64] + count_through(subgoals_in(grid, bit / 64), bit) - 1;
  }
  /// The directions in which a path that bends at this open cell can leave it.
  Quadrants tangents(Cell cell) const {
    return static_cast<Quadrants>((falling_free.test(cell) ? 0 : kFalling) |
                                  (rising_free.test(cell) ? 0 : kRising));
  }
};

/// The cost of an open-ground route between cells that have one terrain between them.
inline Cost straight_cost(const GridView& grid, Cell a, Cell b) {
  const Cost length = open_length(grid.moves, a, b);
  if (grid.terrain == nullptr) return length;
  return length * (Cost{grid.terrain[grid.cell_number(a)]} + grid.terrain[grid.cell_number(b)]);
}

/// Writes an anchor for the first subgoal along each axis from the open cell `from`, and for each
/// tangent one in `quadrants` to which every open-ground route is walkable and meets no other.
/// `out` has room for all vertices and one more. Returns the count.
size_t find_direct_subgoals(const GridView& grid, const Subgoals& subgoals, Cell from,
                            Quadrants quadrants, Anchor* out);

}  // namespace pf::rt
