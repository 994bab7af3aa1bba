// Finds every cell in sight of one cell. Each quadrant is swept a row at a time, away from that
// cell, with a list of the cones of rays that no wall has stopped yet. A row's walls narrow or
// split the cones, and the cells still inside them are in sight. Slopes are exact fractions, so the
// result agrees with `in_sight` on every cell.
#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/grid/index/subgoals.hpp"

namespace pf::rt {

class SightSweep {
 public:
  [[nodiscard]] bool allocate(const pf_allocator& allocator, int32_t width) {
    const size_t most = 2 * static_cast<size_t>(width) + 2;
    return cones_.allocate(allocator, most) && next_.allocate(allocator, most);
  }

  /// Calls `visit(y, first_x, last_x)` for runs that hold the cells in sight of the open cell
  /// `from`. A cell on an axis comes once for each quadrant beside it.
  template <class Visit>
  void run(const BitGrid& open, Cell from, Quadrants quadrants, Visit visit) {
    for (const int32_t down : {1, -1}) {
      if ((quadrants & (down > 0 ? kFalling : kRising)) != 0) quadrant<1>(open, from, down, visit);
      if ((quadrants & (down > 0 ? kRising : kFalling)) != 0) quadrant<-1>(open, from, down, visit);
    }
  }

 private:
  /// Columns for each row, both counted away from the origin.
  struct Slope {
    int32_t columns, rows;

    int32_t floor_at(int32_t row) const { return columns * row / rows; }
    int32_t ceil_at(int32_t row) const { return (columns * row + rows - 1) / rows; }
    bool operator<(Slope other) const { return columns * other.rows < other.columns * rows; }
  };
  /// The rays between two slopes, both included, that nothing has stopped yet.
  struct Cone {
    Slope least, most;
  };

  template <int kRight, class Visit>
  void quadrant(const BitGrid& open, Cell from, int32_t down, Visit& visit) {
    const auto report = [&](int32_t row, int32_t first, int32_t last) {
      if (first > last) return;
      visit(from.y + down * row, kRight > 0 ? from.x + first : from.x - last,
            kRight > 0 ? from.x + last : from.x - first);
    };
    const int32_t axis = open.run_after<kRight>(open.index(from), kMaxGridSide);
    report(0, 0, axis);
    cones_.clear();
    cones_.push({{0, 1}, {axis, 1}});
    for (int32_t row = 1; !cones_.empty(); ++row) {
      const size_t near = open.index({from.x, from.y + down * (row - 1)});
      const size_t far = open.index({from.x, from.y + down * row});
      next_.clear();
      for (const Cone& cone : cones_) narrow<kRight>(open, near, far, row, cone);
      std::swap(cones_, next_);
      for (const Cone& cone : cones_) report(row, cone.least.ceil_at(row), cone.most.floor_at(row));
    }
  }

  /// A ray crosses from one row to the next within one run of columns that are open in both.
  template <int kRight>
  void narrow(const BitGrid& open, size_t near, size_t far, int32_t row, const Cone& cone) {
    const int32_t last_entry = cone.most.floor_at(row - 1);
    const int32_t last_exit = cone.most.ceil_at(row);
    for (int32_t first = cone.least.floor_at(row - 1); first <= last_entry; ++first) {
      const auto offset = static_cast<size_t>(static_cast<ptrdiff_t>(kRight * first));
      if (!open.test(far + offset) || !open.test(near + offset)) continue;
      const int32_t run = open.run_after<kRight>(far + offset, last_exit - first);
      const int32_t last = first + open.run_after<kRight>(near + offset, run);
      const Cone part{row == 1 ? cone.least : std::max(cone.least, Slope{first, row - 1}),
                      std::min(cone.most, Slope{last, row})};
      if (!(part.most < part.least)) next_.push(part);
      first = last + 1;
    }
  }

  List<Cone> cones_;
  List<Cone> next_;
};

}  // namespace pf::rt
