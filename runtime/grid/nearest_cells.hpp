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
  const auto scan_row = [&]<int kSign>(Cell cell) {
    while (cell.x >= 0 && cell.x < open.width) {
      const double distance = squared(cell.x - x) + squared(cell.y - y);
      if (distance > bound) return;
      const size_t bit = open.index(cell);
      const uint64_t ahead = kSign > 0 ? open.bits_from(bit) : open.bits_until(bit);
      const int32_t walls =
          std::min(kSign > 0 ? std::countr_zero(ahead) : std::countl_zero(ahead), BitGrid::kWindow);
      if (walls == 0 && offer(cell, distance)) return;
      cell.x += kSign * (walls > 0 ? walls : 1 + open.run_after<kSign>(bit, kMaxGridSide));
    }
  };
  const Cell centre{static_cast<int32_t>(std::clamp<int64_t>(x, 0, open.width - 1)),
                    static_cast<int32_t>(std::clamp<int64_t>(y, 0, open.height - 1))};
  const auto scan_both_ways = [&](int32_t row) {
    if (row < 0 || row >= open.height || squared(row - y) > bound) return false;
    scan_row.template operator()<1>({centre.x, row});
    scan_row.template operator()<-1>({centre.x - 1, row});
    return true;
  };
  for (int32_t away = 0;; ++away) {
    const bool below = scan_both_ways(centre.y + away);
    if (!scan_both_ways(centre.y - away - 1) && !below) return;
  }
}

}  // namespace pf::rt
