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
};

/// Origins stay this near zero, so that no sum of coordinates overflows.
inline constexpr int32_t kMaxOrigin = 1 << 30;

}  // namespace pf::rt
