#pragma once

#include <optional>

#include "runtime/base/buffer.hpp"
#include "runtime/search/links.hpp"
#include "runtime/search/scan.hpp"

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

  void reset(const GridView& grid, std::optional<Cell> goal) {
    goal_ = goal.value_or(Cell{-1, -1});
    stamp_ = static_cast<uint16_t>(stamp_ % UINT16_MAX + 1);
    if (goal) mark(*goal);
    for (const GridLink& link : grid.links) mark(link.from);
  }

  bool may_be_at(Cell cell) const { return rows_[cell.y] == stamp_ && columns_[cell.x] == stamp_; }

  bool contains(const GridView& grid, Cell cell) const {
    return may_be_at(cell) && (same_cell(cell, goal_) || !links_from(grid, cell).empty());
  }

  /// The straight run from `from`. It also turns at a stop, and after `limit` steps.
  template <Direction Way>
  [[gnu::always_inline]] Run scan(const GridView& grid, Cell from, CellBits bits,
                                  int32_t limit) const {
    constexpr Cell kStep = step_of(Way);
    Run run = kStep.y == 0 ? scan_row<(kStep.x > 0)>(grid.open.rows, bits.in_rows, limit)
                           : scan_row<(kStep.y > 0)>(grid.open.columns, bits.in_columns, limit);
    if (run.steps >= limit) run = {limit, true};
    if ((kStep.y == 0 ? rows_[from.y] : columns_[from.x]) != stamp_) [[likely]]
      return run;
    return cut_at_stop(grid, from, Way, run);
  }

 private:
  [[gnu::noinline]] Run cut_at_stop(const GridView& grid, Cell from, Direction way, Run run) const {
    for (int32_t steps = 1; steps <= run.steps; ++steps) {
      if (contains(grid, moved(from, way, steps))) return {steps, true};
    }
    return run;
  }

  void mark(Cell cell) { rows_[cell.y] = columns_[cell.x] = stamp_; }

  Buffer<uint16_t> rows_;
  Buffer<uint16_t> columns_;
  uint16_t stamp_ = 0;
  Cell goal_{};
};

}  // namespace pf::rt
