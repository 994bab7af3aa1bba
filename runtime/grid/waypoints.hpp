#pragma once

#include <span>

#include "runtime/grid/cost_layer.hpp"

namespace pf::rt {

/// Whether `middle` adds nothing to a path that runs `before`, `middle`, `after`.
inline bool lies_between(Cell before, Cell middle, Cell after) {
  const int32_t in_x = middle.x - before.x;
  const int32_t in_y = middle.y - before.y;
  const int32_t out_x = after.x - middle.x;
  const int32_t out_y = after.y - middle.y;
  return in_x * out_y == in_y * out_x && in_x * out_x + in_y * out_y >= 0;
}

inline bool lies_between(Moves moves, Cell before, Cell middle, Cell after) {
  if (!is_staggered(moves)) [[likely]]
    return lies_between(before, middle, after);
  return lies_between(to_plane(moves, before), to_plane(moves, middle), to_plane(moves, after));
}

/// Drops, in place, points that repeat or lie between their neighbours. Returns the new count.
size_t drop_straight_points(std::span<Cell> points);

/// The cost of the steps along a segment, which must be legal; kNoCost if the layer closes one.
Cost walk_cost(const GridView& grid, Cell from, Cell to, const Pricing& pricing = {});

/// Drops, in place, each point whose neighbours see each other, unless terrain makes the straight
/// way dearer. Returns the new count, and adds to `saving` how much cheaper the path has become.
size_t smooth_points(const GridView& grid, std::span<Cell> points, Cost& saving,
                     const Pricing& pricing);

}  // namespace pf::rt
