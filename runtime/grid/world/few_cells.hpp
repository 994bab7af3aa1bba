#pragma once

#include <array>
#include <optional>

#include "runtime/base/buffer.hpp"
#include "runtime/grid/cell.hpp"

namespace pf::rt {

/// Counts the cells of some kind, and lists them while there are only a few.
class FewCells {
 public:
  static constexpr int32_t kMost = 8;

  [[nodiscard]] bool allocate(const pf_allocator& allocator, int32_t height) {
    return in_row_.allocate(allocator, height, 0);
  }
  void count(Cell cell, int32_t change) {
    in_row_[cell.y] += change;
    count_ += change;
    listed_ = false;
  }
  /// Call it after counting, with the test for such a cell.
  template <class IsOne>
  void list(IsOne is_one) {
    if (std::exchange(listed_, true) || count_ > kMost) return;
    for (int32_t y = 0, found = 0; found < count_; ++y) {
      for (int32_t x = 0, end = found + in_row_[y]; found < end; ++x) {
        if (is_one(Cell{x, y})) cells_[found++] = {x, y};
      }
    }
  }

  bool empty() const { return count_ == 0; }
  /// Row by row; nothing if there are too many.
  std::optional<std::span<const Cell>> cells() const {
    if (count_ > kMost) return std::nullopt;
    return std::span(cells_).first(count_);
  }

 private:
  Buffer<int32_t> in_row_;
  int32_t count_ = 0;
  bool listed_ = true;
  std::array<Cell, kMost> cells_{};
};

}  // namespace pf::rt
