#pragma once

#include "runtime/grid/grid_view.hpp"
#include "runtime/grid/islands.hpp"

namespace pf::rt {

/// A grid and what is known about it as a whole.
struct BakedGrid {
  GridView view;
  Cell origin{};  ///< What the source calls the top left cell.
  bool directed = false;
  GridIslands islands;

  /// The difference wraps, which leaves a point that is far away off the map.
  Cell to_cell(pf_cell point) const {
    return {static_cast<int32_t>(static_cast<uint32_t>(point.x) - static_cast<uint32_t>(origin.x)),
            static_cast<int32_t>(static_cast<uint32_t>(point.y) - static_cast<uint32_t>(origin.y))};
  }
  pf_cell to_source(Cell cell) const { return {cell.x + origin.x, cell.y + origin.y}; }
};

/// Origins stay this near zero, so that no sum of coordinates overflows.
inline constexpr int32_t kMaxOrigin = 1 << 30;

}  // namespace pf::rt
