// Checks on a path that was found earlier. `points` are waypoints or every cell; the steps between
// two of them are those of `write_steps`.
#pragma once

#include "runtime/grid/grid_view.hpp"

namespace pf::rt {

/// Whether every point is open and leads to the next, by legal steps or a usable link. Waypoints
/// that pass may still have lost sight of each other, unless the grid is any-angle.
bool is_walkable(const GridView& grid, std::span<const Cell> points);

/// Whether a walk found on `base` is legal on `grid`, with every step costing what it did.
bool costs_as_before(const GridView& base, const GridView& grid, std::span<const Cell> points);

}  // namespace pf::rt
