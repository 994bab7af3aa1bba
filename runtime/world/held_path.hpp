// Checks on a path that was found earlier. `points` are waypoints or every cell; the steps between
// two of them are those of `write_steps`. `link_ids` gives the link that leads to each point, or
// `kNoLink`, and may be empty if the path takes none.
#pragma once

#include "runtime/grid/grid_view.hpp"

namespace pf::rt {

/// Whether every point is open, every step legal and every link usable. Waypoints that pass may
/// still have lost sight of each other.
bool is_walkable(const GridView& grid, std::span<const Cell> points,
                 std::span<const uint32_t> link_ids = {});

/// Whether a path found on `base` is walkable on `grid`, with every step costing what it did.
bool costs_as_before(const GridView& base, const GridView& grid, std::span<const Cell> points,
                     std::span<const uint32_t> link_ids = {});

}  // namespace pf::rt
