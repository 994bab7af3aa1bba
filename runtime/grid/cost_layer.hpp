#pragma once

#include "runtime/grid/grid_view.hpp"
#include "runtime/grid/rectangle.hpp"

namespace pf::rt {

/// A game's own array of extra costs and closures, over some of a grid's cells.
struct CostLayer {
  const uint16_t* extra = nullptr;  ///< Null if there is no layer.
  size_t pitch = 0;
  Rectangle cells{0, 0, -1, -1};

  bool present() const { return extra != nullptr; }
  const uint16_t* row_from(Cell cell) const {
    return extra + static_cast<size_t>(cell.y - cells.top) * pitch + (cell.x - cells.left);
  }
  uint16_t at(Cell cell) const { return cells.contains(cell) ? *row_from(cell) : 0; }
  bool closes(Cell cell) const { return at(cell) == PF_LAYER_CLOSED; }
};

/// How a search prices a grid.
struct Pricing {
  CostLayer layer;
  /// Counts in the units of a grid with terrain even while the grid has none.
  bool always_fine = false;

  /// The search's cost units in one of the grid's.
  Cost scale(const GridView& grid) const {
    return grid.terrain == nullptr && (always_fine || layer.present()) ? 2 * kPlain : 1;
  }
  bool is_open(const GridView& grid, Cell cell) const {
    return grid.open.test(cell) && !layer.closes(cell);
  }
  /// Of an open cell.
  Cost terrain_at(const GridView& grid, Cell cell) const {
    return std::min<Cost>(Cost{grid.terrain_at(cell)} + layer.at(cell), UINT16_MAX);
  }
  double to_length(const GridView& grid, Cost cost) const {
    return static_cast<double>(static_cast<int64_t>(cost)) /
           static_cast<double>(static_cast<int64_t>(grid.cost_scale() * scale(grid)));
  }
};

}  // namespace pf::rt
