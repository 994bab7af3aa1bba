#pragma once

#include "runtime/grid/grid_view.hpp"
#include "runtime/grid/rectangle.hpp"

namespace pf::rt {

/// Writes, row by row, the terrain at each of `places` for an agent of `size` by `size` cells that
/// is placed by its top left cell: blocked unless all the ground under it is open, and otherwise
/// the dearest of that ground. `places` must lie on the map.
void derive_footprint(const GridView& ground, int32_t size, const Rectangle& places, Terrain* out);

}  // namespace pf::rt
