#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/grid/links.hpp"
#include "runtime/grid/search/scan.hpp"

namespace pf::rt {

/// The cells that a jump must not pass: the goal, and where links start.
///
/// The rows and columns that hold one are marked, so that most jumps rule them out in one test.
class Stops {
 public:
  [[nodiscard]] bool allocate(const pf_allocator& allocator, int32_t width, int32_t height) {
    return columns_.allocate(allocator, width, 0) && rows_.allocate(allocator, height, 0);
  }

  void reset(const GridView& grid, Cell goal) {
    goal_ = goal;
    if (++stamp_ == 0) {
      std::ranges::fill(rows_, 0);
      std::ranges::fill(columns_, 0);
      stamp_ = 1;
    }
    mark(goal);
    for (const GridLink& link : grid.links) mark(link.from);
  }

  bool may_be_at(Cell cell) const { return rows_[cell.y] == stamp_ && columns_[cell.x] == stamp_; }

  /// Whether a stop may lie at `cell`, or on a branch that leaves a first leg there.
  bool may_branch_to(Cell cell, Direction leg) const {
    return rows_[cell.y] == stamp_ || (is_diagonal(leg) && columns_[cell.x] == stamp_);
  }

  /// Ends `run`, which goes straight from `from`, at its first stop.
  [[gnu::always_inline]] Run cut(const GridView& grid, Cell from, Direction way, Run run) const {
    const bool marked = (step_of(way).y == 0 ? rows_[from.y] : columns_[from.x]) == stamp_;
    return marked ? cut_marked(grid, from, way, run) : run;
  }

 private:
  [[gnu::noinline]] Run cut_marked(const GridView& grid, Cell from, Direction way, Run run) const {
    for (int32_t steps = 1; steps <= run.steps; ++steps) {
      const Cell cell = moved(from, way, steps);
      if (may_be_at(cell) && (same_cell(cell, goal_) || !links_from(grid, cell).empty()))
        return {steps, true};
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
