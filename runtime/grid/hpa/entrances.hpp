// Chooses the entrances on the line between two blocks.
//
// A block's regions are the sets of its cells that are joined within it. Each half of the line gets
// one entrance for each pair of regions that meet there. That keeps every connection, and a wood
// has hardly more entrances than open ground.
#pragma once

#include "runtime/grid/blocks/block_layout.hpp"
#include "runtime/grid/grid_view.hpp"

namespace pf::rt {

/// A bit for each cell of the line that is an entrance. `first` lies above or left of `second`.
uint32_t choose_entrances(const GridView& grid, const Rectangle& first, const Rectangle& second);

/// What the cluster tree calls an entrance: a cell on a line, or a link by its place in the grid's.
struct EntranceId {
  static constexpr uint32_t kLinkBit = 1U << 31;
  uint32_t value;

  /// A corner lies on four lines, which `line` tells apart.
  static EntranceId of_cell(Cell cell, uint32_t line) {
    return {static_cast<uint32_t>(cell.y * kMaxGridSide + cell.x) * 4 + line};
  }
  static EntranceId of_link(uint32_t index) { return {kLinkBit | index}; }

  bool is_link() const { return (value & kLinkBit) != 0; }
  const GridLink& link(const GridView& grid) const { return grid.links[value - kLinkBit]; }
  /// A path is at a link's entrance when it has taken the link.
  Cell cell(const GridView& grid) const {
    if (is_link()) return link(grid).to;
    return {static_cast<int32_t>(value / 4 % kMaxGridSide),
            static_cast<int32_t>(value / 4 / kMaxGridSide)};
  }
};

}  // namespace pf::rt
