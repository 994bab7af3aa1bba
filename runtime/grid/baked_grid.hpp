#pragma once

#include "runtime/grid/cost_layer.hpp"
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
  /// PF_OK if the rectangle has cells, and they all lie on the map.
  pf_status to_cells(pf_rectangle cells, Rectangle& inner) const {
    if (cells.width <= 0 || cells.height <= 0) return PF_BAD_ARGUMENT;
    const Cell corner = to_cell(cells.corner);
    if (!view.contains(corner) || cells.width > view.width() - corner.x ||
        cells.height > view.height() - corner.y)
      return PF_OUT_OF_BOUNDS;
    inner = {corner.x, corner.y, corner.x + cells.width - 1, corner.y + cells.height - 1};
    return PF_OK;
  }
  /// False if the game's layer is malformed. It may be null.
  bool to_layer(const pf_cost_layer* layer, CostLayer& inner) const {
    inner = {};
    if (layer == nullptr) return true;
    Rectangle cells = Rectangle::of_size(view.width(), view.height());
    const bool whole = layer->cells.width == 0 && layer->cells.height == 0;
    if (!whole && to_cells(layer->cells, cells) != PF_OK) return false;
    const auto width = static_cast<size_t>(cells.width());
    inner = {layer->extra, layer->row_length != 0 ? layer->row_length : width, cells};
    return inner.present() && inner.pitch >= width;
  }
  pf_cell to_source(Cell cell) const { return {cell.x + origin.x, cell.y + origin.y}; }
};

/// Origins stay this near zero, so that no sum of coordinates overflows.
inline constexpr int32_t kMaxOrigin = 1 << 30;

}  // namespace pf::rt
