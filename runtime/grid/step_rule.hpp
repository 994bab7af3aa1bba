// The one rule for steps. Hexagons, corner cutting, walls between cells and one-way tiles all come
// down to a mask for each cell, of the steps that may leave it. Searches read only those masks.
//
// A *barrier* keeps a cell from being entered across one of its sides. A thin wall is a barrier in
// each of the two cells that it parts, and a one-way step has a barrier in only one. A diagonal
// step between squares passes a corner where four sides meet, and must be free to cross each of
// them.
#pragma once

#include "runtime/grid/grid_view.hpp"
#include "runtime/grid/rectangle.hpp"

namespace pf::rt {

/// The steps out of a cell on open ground, as a bit for each `Direction`.
uint8_t open_ground_steps(Moves moves, Cell cell);

/// Whether a barrier stands in the way of this step, which stays on the map.
bool crosses_barrier(const GridView& grid, Cell from, Direction way);

/// The sides of a cell that can have a barrier: those that it shares with another cell of the map.
uint8_t sides_of(const GridView& grid, Cell cell);

/// How many sides of a cell can be crossed one way only.
int32_t one_way_sides(const GridView& grid, Cell cell);

/// Derives the masks of `cells` from the moves, open cells and barriers. `masks` covers the map.
void derive_step_masks(const GridView& grid, const Rectangle& cells, uint8_t* masks);

/// Whether the grid has the masks that it needs, and they and its barriers obey this rule.
bool steps_are_sound(const GridView& grid);

inline bool needs_step_masks(const GridView& grid) {
  return !is_classic(grid.moves) || grid.barriers != nullptr;
}

constexpr Cost diagonal_length_of(Moves moves) {
  return is_staggered(moves) ? kStraight : kDiagonal;
}

}  // namespace pf::rt
