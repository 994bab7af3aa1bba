#pragma once

#include "runtime/grid/grid_view.hpp"

namespace pf::rt {

/// Offers open cells around (x, y), which may be off the map, as `offer(cell, squared_distance)`.
/// That returns whether the cell will do, and may lower `bound`. A refusal stands for the cell's
/// whole run, so every nearest cell that will do is offered, ties included.
template <class Offer>
void scan_near(const BitGrid& open, int64_t x, int64_t y, const double& bound, Offer offer) {
  const auto squared = [](int64_t length) {
    return static_cast<double>(length) * static_cast<double>(length);
  };
  const auto scan_row = [&](Cell cell, int32_t sign) {
    while (cell.x >= 0 && cell.x < open.width) {
      const double distance = squared(cell.x - x) + squared(cell.y - y);
      if (distance > bound) return;
      const size_t bit = open.index(cell);
      const int32_t walls = std::min(
          sign > 0 ? std::countr_zero(open.bits_from(bit)) : std::countl_zero(open.bits_until(bit)),
          BitGrid::kWindow);
      if (walls == 0 && offer(cell, distance)) return;
      cell.x += sign * (walls > 0 ? walls : sign > 0 ? open.run_right(bit) : open.run_left(bit));
    }
  };
  const Cell centre{static_cast<int32_t>(std::clamp<int64_t>(x, 0, open.width - 1)),
                    static_cast<int32_t>(std::clamp<int64_t>(y, 0, open.height - 1))};
  // Each turn takes half a row: right then left, below then above. One call keeps the code small.
  for (int32_t turn = 0, misses = 0; misses < 4; ++turn) {
    const int32_t leftwards = turn % 2;
    const int32_t row = turn / 2 % 2 == 0 ? centre.y + turn / 4 : centre.y - turn / 4 - 1;
    const bool missed = row < 0 || row >= open.height || squared(row - y) > bound;
    misses = missed ? misses + 1 : 0;
    if (!missed) scan_row({centre.x - leftwards, row}, 1 - 2 * leftwards);
  }
}

/// The square of the straight line from a cell to (x, y), which may be off the map. The unit is one
/// straight step, and hexagons and diamonds are taken to be regular.
inline double squared_distance(Moves moves, Cell cell, int64_t x, int64_t y) {
  auto along = static_cast<double>(x - cell.x);
  auto across = static_cast<double>(y - cell.y);
  if (!is_staggered(moves)) return along * along + across * across;
  const bool columns = staggers_columns(moves);
  if (columns) std::swap(along, across);
  along = 2 * along + shift_of(moves, static_cast<int32_t>((columns ? x : y) & 1)) -
          shift_of(moves, columns ? cell.x : cell.y);
  return is_hex(moves) ? (along * along + 3 * across * across) / 4
                       : (along * along + across * across) / 2;
}

/// Calls `visit(offset)` row by row, for the outline of the square that reaches `ring` from zero.
template <class Visit>
void for_each_on_ring(int32_t ring, Visit visit) {
  for (int32_t down = -ring; down <= ring; ++down) {
    for (int32_t right = -ring; right <= ring; right += std::abs(down) == ring ? 1 : 2 * ring)
      visit(Cell{right, down});
  }
}

/// Like `scan_near`, for any moves and barriers: it offers the cells ring by ring, and skips none.
template <class Offer>
void scan_each_near(const GridView& grid, int64_t x, int64_t y, const double& bound, Offer offer) {
  const Cell centre{static_cast<int32_t>(std::clamp<int64_t>(x, 0, grid.width() - 1)),
                    static_cast<int32_t>(std::clamp<int64_t>(y, 0, grid.height() - 1))};
  // No cell of a ring is nearer than this, whatever the moves.
  const auto least_in = [](double ring) { return ring * ring / 2; };
  for (int32_t ring = 0; ring < std::max(grid.width(), grid.height()) && least_in(ring) <= bound;
       ++ring) {
    for_each_on_ring(ring, [&](Cell offset) {
      const Cell cell{centre.x + offset.x, centre.y + offset.y};
      if (!grid.contains(cell) || !grid.open.test(cell)) return;
      const double distance = squared_distance(grid.moves, cell, x, y);
      if (distance <= bound) offer(cell, distance);
    });
  }
}

}  // namespace pf::rt
