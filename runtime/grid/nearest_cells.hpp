#pragma once

#include "runtime/grid/bit_grid.hpp"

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

}  // namespace pf::rt
