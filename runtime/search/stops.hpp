#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/search/direction.hpp"
#include "runtime/search/links.hpp"

namespace pf::rt {

/// The cells that a jump must not pass: the goal, and where links start.
///
/// The rows and columns that hold one are marked, so that most jumps rule them out in one test.
/// Marks are never cleared: an old one that matches again costs only a closer look.
class Stops {
 public:
  [[nodiscard]] bool allocate(const pf_allocator& allocator, int32_t width, int32_t height) {
    return columns_.allocate(allocator, width, 0) && rows_.allocate(allocator, height, 0);
  }

  void reset(const GridView& grid, Cell goal) {
    goal_ = goal;
    stamp_ = static_cast<uint16_t>(stamp_ % UINT16_MAX + 1);
    mark(goal);
    for (const GridLink& link : grid.links) mark(link.from);
  }

  bool may_be_in_row(int32_t y) const { return rows_[y] == stamp_; }
  bool may_be_in_column(int32_t x) const { return columns_[x] == stamp_; }
  bool may_be_at(Cell cell) const { return may_be_in_row(cell.y) && may_be_in_column(cell.x); }

  bool contains(const GridView& grid, Cell cell) const {
    return may_be_at(cell) && (same_cell(cell, goal_) || !links_from(grid, cell).empty());
  }

  /// The steps from `from` to the first stop within `steps`, or zero if there is none.
  int32_t steps_to_first(const GridView& grid, Cell from, Direction direction,
                         int32_t steps) const {
    for (int32_t step = 1; step <= steps; ++step) {
      if (contains(grid, moved(from, direction, step))) return step;
    }
    return 0;
  }

 private:
  void mark(Cell cell) { rows_[cell.y] = columns_[cell.x] = stamp_; }

  Buffer<uint16_t> rows_;
  Buffer<uint16_t> columns_;
  uint16_t stamp_ = 0;
  Cell goal_{};
};

}  // namespace pf::rt
