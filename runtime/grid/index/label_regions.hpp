// How a cell reads hub labels. A grid is cut into regions of 8x8 cells that share one label, so a
// visibility mask is one word with a bit for each cell.
#pragma once

#include "runtime/grid/index/subgoals.hpp"

namespace pf::rt {

inline constexpr int32_t kRegionSide = 8;

/// Numbers a grid's regions row by row.
struct LabelRegions {
  uint32_t columns;
  uint32_t rows;

  explicit LabelRegions(const GridView& grid)
      : columns(static_cast<uint32_t>(grid.width() + kRegionSide - 1) / kRegionSide),
        rows(static_cast<uint32_t>(grid.height() + kRegionSide - 1) / kRegionSide) {}

  uint32_t count() const { return columns * rows; }
  uint32_t at(Cell cell) const {
    return static_cast<uint32_t>(cell.y) / kRegionSide * columns +
           static_cast<uint32_t>(cell.x) / kRegionSide;
  }
  Cell corner(uint32_t region) const {
    return {static_cast<int32_t>(region % columns) * kRegionSide,
            static_cast<int32_t>(region / columns) * kRegionSide};
  }
  /// The cell's bit in a visibility mask.
  static uint32_t lane(Cell cell) {
    return static_cast<uint32_t>(cell.y) % kRegionSide * kRegionSide +
           static_cast<uint32_t>(cell.x) % kRegionSide;
  }
};

/// An open cell as LabelSearch sees it. `kUsual` promises eight moves and no terrain.
template <bool kUsual = false>
class GridLabelEnd {
 public:
  static constexpr bool kBoundsCost = kUsual;

  GridLabelEnd(const GridView& grid, const Subgoals& subgoals, Cell cell)
      : cells_(subgoals.cells.data()),
        cell_(cell),
        region_(LabelRegions(grid).at(cell)),
        bit_(LabelRegions::lane(cell)),
        // A cell's anchors share its terrain.
        factor_(grid.terrain == nullptr ? 1 : 2 * Cost{grid.terrain[grid.cell_number(cell)]}),
        moves_(grid.moves) {}

  uint32_t region() const { return region_; }
  uint32_t mask_bit() const { return bit_; }
  Cost cost_to(Vertex vertex) const {
    return kUsual ? open_length(Moves::kEight, cell_, cells_[vertex])
                  : open_length(moves_, cell_, cells_[vertex]) * factor_;
  }

 private:
  const Cell* cells_;
  Cell cell_;
  uint32_t region_;
  uint32_t bit_;
  Cost factor_;
  Moves moves_;
};

}  // namespace pf::rt
