#pragma once

#include <array>

#include "runtime/grid/rectangle.hpp"

namespace pf::rt {

/// Level 0 is the finest.
struct SquareId {
  int32_t level, column, row;

  SquareId parent() const { return {level + 1, column / 2, row / 2}; }
};

/// Squares over a grid, merged two by two at each level. Neighbours share the line of cells
/// between them, so every step, with the two cells beside a diagonal, lies within one square.
class RegionLayout {
 public:
  static constexpr int32_t kMostLevels = 10;

  RegionLayout() = default;
  /// `size` is the steps across a square of level 0.
  RegionLayout(int32_t width, int32_t height, int32_t size, int32_t levels)
      : map_(Rectangle::of_size(width, height)),
        last_{std::max(width - 2, 0) / size, std::max(height - 2, 0) / size},
        size_(size),
        levels_(levels) {
    for (int32_t level = 0; level < levels; ++level) {
      first_[level + 1] = first_[level] + static_cast<uint32_t>(places(level).area());
    }
  }

  const Rectangle& map() const { return map_; }
  int32_t size() const { return size_; }
  int32_t levels() const { return levels_; }
  uint32_t square_count() const { return first_[levels_]; }

  /// The columns and rows of squares at `level`.
  Rectangle places(int32_t level) const { return {0, 0, last_.x >> level, last_.y >> level}; }

  /// Level by level, then row by row.
  uint32_t index(SquareId id) const {
    return first_[id.level] + static_cast<uint32_t>(id.row * places(id.level).width() + id.column);
  }

  Rectangle cells(SquareId id) const {
    const int32_t span = size_ << id.level;
    return Rectangle{id.column * span, id.row * span, (id.column + 1) * span, (id.row + 1) * span}
        .clipped_to(map_);
  }

  /// The columns and rows, one level down, of the squares that make up `id`.
  Rectangle children(SquareId id) const {
    return Rectangle{2 * id.column, 2 * id.row, 2 * id.column + 1, 2 * id.row + 1}.clipped_to(
        places(id.level - 1));
  }

  /// The columns and rows of the one, two or four squares of level 0 that hold `cell`.
  Rectangle holders(Cell cell) const {
    const Cell place{cell.x / size_, cell.y / size_};
    return Rectangle{place.x - (cell.x % size_ == 0), place.y - (cell.y % size_ == 0), place.x,
                     place.y}
        .clipped_to(places(0));
  }
  /// One of the holders.
  SquareId home(Cell cell) const {
    return {0, std::min(cell.x / size_, last_.x), std::min(cell.y / size_, last_.y)};
  }

 private:
  Rectangle map_{};
  Cell last_{};
  int32_t size_ = 0;
  int32_t levels_ = 0;
  std::array<uint32_t, kMostLevels + 1> first_{};
};

}  // namespace pf::rt
