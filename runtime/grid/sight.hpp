#pragma once

#include "runtime/grid/bit_grid.hpp"

namespace pf::rt {

/// Whether the segment between two cell centres stays in free space: the unit squares whose four
/// corner cells are in `open`, and the unit segments between neighbours in it. It may graze.
bool in_sight(const CellSet& open, Cell from, Cell to);

}  // namespace pf::rt
