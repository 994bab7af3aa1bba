#pragma once

#include "runtime/grid/cell.hpp"

namespace pf::rt {

/// Includes all four of its edges.
struct Rectangle {
  int32_t left, top, right, bottom;

  static Rectangle between(Cell a, Cell b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)};
  }
  static Rectangle of_size(int32_t width, int32_t height) { return {0, 0, width - 1, height - 1}; }

  int32_t width() const { return right - left + 1; }
  int32_t height() const { return bottom - top + 1; }
  size_t area() const { return static_cast<size_t>(width()) * static_cast<size_t>(height()); }
  bool empty() const { return left > right || top > bottom; }
  bool contains(Cell cell) const {
    return cell.x >= left && cell.x <= right && cell.y >= top && cell.y <= bottom;
  }
  Cell nearest_to(Cell cell) const {
    return {std::min(std::max(cell.x, left), right), std::min(std::max(cell.y, top), bottom)};
  }

  Rectangle grown(int32_t across, int32_t down) const {
    return {left - across, top - down, right + across, bottom + down};
  }
  Rectangle clipped_to(const Rectangle& other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }
  Rectangle joined_with(const Rectangle& other) const {
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
  }

  /// Calls `visit(cell)` row by row.
  template <class Visit>
  void for_each(Visit visit) const {
    for (int32_t y = top; y <= bottom; ++y) {
      for (int32_t x = left; x <= right; ++x) visit(Cell{x, y});
    }
  }
};

}  // namespace pf::rt
