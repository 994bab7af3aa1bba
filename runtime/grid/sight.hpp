#pragma once

#include "runtime/grid/grid_view.hpp"

namespace pf::rt {

/// Whether the segment between two cell centres stays in free space: the unit squares whose four
/// corner cells are in `open`, and the unit segments between neighbours in it. It may graze.
bool in_sight(const CellSet& open, Cell from, Cell to);

/// Whether each step that the segment is rounded to is legal. `from` is open.
bool steps_are_legal(const GridView& grid, Cell from, Cell to);

/// The rule that waypoints obey. Its steps must be legal, and with classic moves the segment must
/// also stay in free space. Where steps go one way, so does this.
inline bool sees(const GridView& grid, Cell from, Cell to) {
  if (grid.step_masks == nullptr) [[likely]]
    return in_sight(grid.open, from, to);
  return (!is_classic(grid.moves) || in_sight(grid.open, from, to)) &&
         steps_are_legal(grid, from, to);
}

}  // namespace pf::rt
