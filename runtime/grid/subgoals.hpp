// Uras, Koenig and Hernandez, "Subgoal Graphs for Optimal Pathfinding in Eight-Neighbor Grids".
#pragma once

#include "runtime/grid/grid_view.hpp"

namespace pf::rt {

/// The cells where a best path may have to bend: corners, the ends of links, and cells beside a
/// different terrain. They are the vertices of the grid's graph, numbered row by row.
struct Subgoals {
  CellSet plain;                              ///< Open cells that are not subgoals.
  std::span<const uint32_t> vertices_before;  ///< By word.
  std::span<const Cell> cells;                ///< By vertex.

  Vertex vertex_at(const GridView& grid, Cell cell) const {
    const size_t bit = plain.rows.index(cell);
    const uint64_t subgoals = grid.open.rows.words[bit / 64] & ~plain.rows.words[bit / 64];
    return vertices_before[bit / 64] + count_through(subgoals, bit) - 1;
  }
};

/// The cost of an open-ground route between cells that have one terrain between them.
inline Cost straight_cost(const GridView& grid, Cell a, Cell b) {
  const Cost length = open_length(grid.moves, a, b);
  if (grid.terrain == nullptr) return length;
  return length * (Cost{grid.terrain[grid.cell_number(a)]} + grid.terrain[grid.cell_number(b)]);
}

/// Writes an anchor for each subgoal to which every open-ground route from the open cell `from`
/// is walkable and meets no other subgoal. `out` has room for all vertices. Returns the count.
size_t find_direct_subgoals(const GridView& grid, const Subgoals& subgoals, Cell from, Anchor* out);

}  // namespace pf::rt
