// Raster sweeps after Rosenfeld and Pfaltz, "Sequential operations in digital picture processing"
// (1966), repeated until nothing changes.
#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/grid/grid_view.hpp"
#include "runtime/grid/rectangle.hpp"

namespace pf::rt {

struct WindowLimit {
  int32_t side;
  size_t area;

  static WindowLimit square(int32_t side) { return {side, static_cast<size_t>(side) * side}; }
};

/// Exact costs, in fine units, from one cell to all others in a small window. At this size sweeps
/// beat a priority queue, as they hardly branch.
class CostField {
 public:
  [[nodiscard]] bool allocate(const pf_allocator& allocator, WindowLimit limit);

  /// Reads the steps within `window`, which must lie on the map.
  void load(const GridView& grid, const Rectangle& window);
  void spread_from(Cell source);

  const Rectangle& window() const { return window_; }
  /// `kNoCost` if no way within the window leads to `cell`.
  Cost cost(Cell cell) const {
    const Cost found = costs_[index_of(cell)];
    return found < kFar ? found : kNoCost;
  }

  /// Calls `visit(cell)` for each cell of a best way from `from`, which must have a cost, to the
  /// source. It leaves out `from`, and goes straight on where it can.
  template <class Visit>
  void descend(Cell from, Visit visit) const {
    Cell heading{1, 0};
    while (costs_[index_of(from)] != 0) {
      heading = step_down(index_of(from), heading);
      from = {from.x + heading.x, from.y + heading.y};
      visit(from);
    }
  }

 private:
  /// Above every real cost in a window. An illegal step costs at least this.
  static constexpr Cost kFar = Cost{1} << 56;

  /// The cost of the steps that leave a cell for later ones.
  struct Steps {
    Cost right, down_left, down, down_right;
  };

  size_t index_of(Cell cell) const {
    return static_cast<size_t>(cell.y - window_.top + 1) * pitch_ + (cell.x - window_.left + 1);
  }
  void load_terrain(const GridView& grid);
  void spread_left(size_t row);
  template <bool kDownwards>
  void relax_row(size_t row);
  Cell step_down(size_t index, Cell heading) const;

  Rectangle window_{};
  size_t pitch_ = 0;  ///< A wall lies before each row, and a row of them above and below.
  Buffer<Steps> steps_;
  Buffer<Cost> costs_;
  Buffer<uint8_t> unsent_;  ///< For each row, which neighbours have yet to see its changes.
};

}  // namespace pf::rt
