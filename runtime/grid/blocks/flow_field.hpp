// A flow field is a block search with no heuristic, which keeps the field of every block. It stores
// only costs, and works out a cell's step from those of its neighbours when asked.
#pragma once

#include "runtime/grid/blocks/block_search.hpp"

namespace pf::rt {

struct FlowOptions {
  /// Cells that cost more stay unreached.
  Cost limit = kNoCost;
  /// Measures paths from the goals, as for a movement range, and not towards them. Only one-way
  /// moves tell the two apart. A cell's step then leads back along the path that reached it.
  bool outward = false;
  /// What the goals call the top left cell.
  Cell origin{};
};

/// The cost and first step of a best path from every cell to the nearest of some goals.
class FlowField {
 public:
  /// `grid` is walked by steps. It must outlive this, and stay unchanged while a field is read.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, const GridView& grid) {
    return search_.allocate(allocator, grid, {grid.width(), grid.height()}, {.fields = SIZE_MAX});
  }

  /// Replaces the field. Goals must lie on the grid; blocked ones are ignored. Time follows the
  /// area reached.
  void flood(std::span<const Cell> goals, const FlowOptions& options = {});

  /// `kNoCost` if unreached.
  Cost cost_at(Cell cell) const;
  /// `kNone` at a goal.
  Direction step_at(Cell cell) const;
  /// The link to take at a cell whose step is `kLink`. Its `from` is that cell.
  GridLink link_at(Cell cell) const;

  /// Writes each cell, row by row: its cost in straight steps, or infinity, and its `Direction`.
  /// Each span is empty or has room for every cell.
  void write(std::span<double> distances, std::span<uint8_t> steps) const;

 private:
  BlockSearch search_;
  Cost limit_ = 0;
};

}  // namespace pf::rt
