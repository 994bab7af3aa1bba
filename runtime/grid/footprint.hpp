#pragma once

#include "runtime/grid/grid_view.hpp"
#include "runtime/grid/rectangle.hpp"

namespace pf::rt {

/// Writes, row by row, the terrain at each of `places` for an agent of `size` by `size` cells that
/// is placed by its top left cell: blocked unless all the ground under it is open, with no thin
/// wall between, and otherwise the dearest of that ground. `places` must lie on the map.
void derive_footprint(const GridView& ground, int32_t size, const Rectangle& places, Terrain* out);

/// The barriers at a place of such an agent. It cannot step if any of its cells could not.
uint8_t footprint_barriers(const GridView& ground, int32_t size, Cell place);

}  // namespace pf::rt
