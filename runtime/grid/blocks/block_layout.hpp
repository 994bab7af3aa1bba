#pragma once

#include <utility>

#include "runtime/grid/direction.hpp"
#include "runtime/grid/rectangle.hpp"

namespace pf::rt {

/// The most cells on a side of a block.
inline constexpr int32_t kBlockSide = 16;
inline constexpr size_t kBlockCells = size_t{kBlockSide} * kBlockSide;

using BlockId = uint32_t;
inline constexpr BlockId kNoBlock = UINT32_MAX;

/// A block's four borders are named by the straight directions.
inline constexpr std::array kBorders{Direction::kEast, Direction::kSouth, Direction::kWest,
                                     Direction::kNorth};

inline Rectangle border_of(Rectangle cells, Direction border) {
  if (border == Direction::kEast) cells.left = cells.right;
  if (border == Direction::kSouth) cells.top = cells.bottom;
  if (border == Direction::kWest) cells.right = cells.left;
  if (border == Direction::kNorth) cells.bottom = cells.top;
  return cells;
}

/// Cuts a grid into square blocks, numbered row by row. Neighbours share the line of cells between
/// them, so every step, with the two cells beside a diagonal, lies within one block.
class BlockLayout {
 public:
  BlockLayout() = default;
  /// `stride` is the steps across a block.
  BlockLayout(int32_t width, int32_t height, int32_t stride = kBlockSide - 1)
      : width_(width),
        height_(height),
        stride_(stride),
        columns_(std::max(width - 2, 0) / stride + 1),
        rows_(std::max(height - 2, 0) / stride + 1) {}

  int32_t stride() const { return stride_; }
  int32_t columns() const { return columns_; }
  int32_t rows() const { return rows_; }
  uint32_t count() const { return static_cast<uint32_t>(columns_ * rows_); }

  BlockId at(int32_t column, int32_t row) const {
    return static_cast<BlockId>(row * columns_ + column);
  }
  /// Its column and row.
  Cell place_of(BlockId block) const {
    return {static_cast<int32_t>(block) % columns_, static_cast<int32_t>(block) / columns_};
  }
  /// Blocks at the right and the bottom of the map may be smaller than the others.
  Rectangle cells(BlockId block) const {
    const Cell place = place_of(block);
    return {place.x * stride_, place.y * stride_, std::min((place.x + 1) * stride_, width_ - 1),
            std::min((place.y + 1) * stride_, height_ - 1)};
  }
  /// Those of which it is the home.
  Rectangle home_cells(BlockId block) const {
    Rectangle own = cells(block);
    own.right -= own.right < width_ - 1 ? 1 : 0;
    own.bottom -= own.bottom < height_ - 1 ? 1 : 0;
    return own;
  }
  /// The block across a border of one that has these cells; kNoBlock at the edge of the map.
  BlockId beyond(BlockId block, const Rectangle& cells, Direction border) const {
    const std::array inner{cells.right < width_ - 1, cells.bottom < height_ - 1, cells.left > 0,
                           cells.top > 0};
    const Cell step = step_of(border);
    return inner[static_cast<size_t>(border)] ? block + at(step.x, step.y) : kNoBlock;
  }

  /// The columns and rows of the one, two or four blocks that hold `cell`.
  Rectangle holders(Cell cell) const {
    const Cell place{cell.x / stride_, cell.y / stride_};
    return Rectangle{place.x - (cell.x % stride_ == 0), place.y - (cell.y % stride_ == 0), place.x,
                     place.y}
        .clipped_to(Rectangle::of_size(columns_, rows_));
  }
  /// Likewise for those that hold any of these cells.
  Rectangle holders(const Rectangle& cells) const {
    const Rectangle inside = cells.clipped_to(Rectangle::of_size(width_, height_));
    if (inside.empty()) return inside;
    return holders(Cell{inside.left, inside.top})
        .joined_with(holders(Cell{inside.right, inside.bottom}));
  }
  /// The last of the holders.
  BlockId home(Cell cell) const {
    return at(std::min(cell.x / stride_, columns_ - 1), std::min(cell.y / stride_, rows_ - 1));
  }

 private:
  int32_t width_ = 0;
  int32_t height_ = 0;
  int32_t stride_ = 1;
  int32_t columns_ = 0;
  int32_t rows_ = 0;
};

}  // namespace pf::rt
