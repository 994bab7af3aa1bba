#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/grid/links.hpp"
#include "runtime/grid/search/scan.hpp"

namespace pf::rt {

/// The cells that a jump must not pass: the goal, and where links start.
///
/// Most jumps rule them out by their row or column alone.
class Stops {
 public:
  [[nodiscard]] bool allocate(const pf_allocator& allocator, int32_t width, int32_t height) {
    return no_links_.allocate(allocator, std::max(width, height), 0);
  }

  void reset(const GridView& grid, Cell goal) {
    goal_ = goal;
    rows_ = grid.links.empty() ? no_links_.data() : grid.link_index->starts_by_row();
    columns_ = grid.links.empty() ? no_links_.data() : grid.link_index->starts_by_column();
  }

  bool may_be_at(Cell cell) const { return in_row(cell.y) && in_column(cell.x); }

  /// How many of `most` steps a first leg may take before a link may start on it, or on one of its
  /// branches.
  int32_t before_link(const GridView& grid, Cell from, Direction leg, int32_t most) const {
    if (grid.links.empty()) [[likely]]
      return most;
    for (int32_t steps = 1; steps < most; ++steps) {
      const Cell cell = moved(from, leg, steps);
      if (!grid.contains(cell)) break;
      if (in_row(cell.y) || (is_diagonal(leg) && in_column(cell.x))) return steps;
    }
    return most;
  }

  /// Ends `run`, which goes straight from `from`, at its first stop.
  [[gnu::always_inline]] Run cut(const GridView& grid, Cell from, Direction way, Run run) const {
    const bool marked = step_of(way).y == 0 ? in_row(from.y) : in_column(from.x);
    return marked ? cut_marked(grid, from, way, run) : run;
  }

 private:
  [[gnu::noinline]] Run cut_marked(const GridView& grid, Cell from, Direction way, Run run) const {
    if (grid.links.empty()) {
      const int32_t to_goal =
          (goal_.x - from.x) * step_of(way).x + (goal_.y - from.y) * step_of(way).y;
      return to_goal > 0 && to_goal <= run.open_steps() ? Run{to_goal, 1} : run;
    }
    for (int32_t steps = 1; steps <= run.open_steps(); ++steps) {
      const Cell cell = moved(from, way, steps);
      if (may_be_at(cell) && (same_cell(cell, goal_) || !links_from(grid, cell).empty()))
        return {steps, 1};
    }
    return run;
  }

  bool in_row(int32_t y) const { return y == goal_.y || rows_[y] != 0; }
  bool in_column(int32_t x) const { return x == goal_.x || columns_[x] != 0; }

  Buffer<uint32_t> no_links_;
  const uint32_t* rows_ = nullptr;  ///< How many links start in each.
  const uint32_t* columns_ = nullptr;
  Cell goal_{};
};

}  // namespace pf::rt
