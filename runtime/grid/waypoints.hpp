#pragma once

#include <span>

#include "runtime/grid/bit_grid.hpp"

namespace pf::rt {

/// Whether `middle` adds nothing to a path that runs `before`, `middle`, `after`.
inline bool lies_between(Cell before, Cell middle, Cell after) {
  const int32_t in_x = middle.x - before.x;
  const int32_t in_y = middle.y - before.y;
  const int32_t out_x = after.x - middle.x;
  const int32_t out_y = after.y - middle.y;
  return in_x * out_y == in_y * out_x && in_x * out_x + in_y * out_y >= 0;
}

/// Drops, in place, points that repeat or lie between their neighbours. Returns the new count.
size_t drop_straight_points(std::span<Cell> points);

/// Drops, in place, points whose neighbours see each other. Returns the new count.
size_t smooth_points(const CellSet& open, std::span<Cell> points);

}  // namespace pf::rt
