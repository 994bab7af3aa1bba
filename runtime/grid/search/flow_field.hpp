// Canonical Dijkstra: Sturtevant and Rabin, "Canonical orderings on grids" (2016).
#pragma once

#include <span>

#include "runtime/core/search/open_list.hpp"
#include "runtime/grid/search/stops.hpp"

namespace pf::rt {

struct FlowOptions {
  /// Cells that cost more stay unreached.
  Cost limit = kNoCost;
  /// Measures paths from the goals, as for a movement range, and not towards them. Only one-way
  /// links tell the two apart. A cell's step then leads back along the path that reached it.
  bool outward = false;
  /// What the goals call the top left cell.
  Cell origin{};
};

/// The cost and first step of a best path from every cell to the nearest of some goals.
class FlowField {
 public:
  /// For grids of this size with up to `link_count` links.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, int32_t width, int32_t height,
                              size_t link_count);

  /// Replaces the field. `grid` has 4 or 8 moves, and must stay unchanged while the field is read.
  /// Goals must lie on it; blocked ones are ignored. Time follows the area reached.
  void flood(const GridView& grid, std::span<const Cell> goals, const FlowOptions& options = {});

  /// `kNoCost` if unreached.
  Cost cost_at(Cell cell) const {
    const Mark mark = marks_[index_of(cell)];
    return mark == kUnmarked ? kNoCost : mark >> kStepBits;
  }
  /// `kNone` at a goal.
  Direction step_at(Cell cell) const { return step_in(marks_[index_of(cell)]); }
  /// The link to take at a cell whose step is `kLink`. Its `from` is that cell.
  GridLink link_at(Cell cell) const;

  /// Writes each cell, row by row: its cost in straight steps, or infinity, and its `Direction`.
  /// Each span is empty or has room for every cell.
  void write(std::span<double> distances, std::span<uint8_t> steps) const;

 private:
  class Flood;

  /// A cell's cost above its step, so that one load compares and one store writes both.
  using Mark = uint64_t;
  static constexpr int kStepBits = 4;
  static constexpr Cost kMostCost = (Cost{1} << 59) - 1;
  static constexpr Mark kUnmarked =
      (kMostCost + 1) << kStepBits | static_cast<Mark>(Direction::kUnreached);

  /// Holds every marked cell. Empty if `most` is below `least`.
  struct Box {
    Cell least{kMaxGridSide, kMaxGridSide};
    Cell most{-1, -1};
  };

  static Direction step_in(Mark mark) { return static_cast<Direction>(mark % (1 << kStepBits)); }
  size_t index_of(Cell cell) const { return static_cast<size_t>(cell.y) * pitch_ + cell.x; }
  void clear();
  void turn_links_round();

  GridView grid_;  ///< Its links point the way that the flood spreads.
  List<GridLink> turned_links_;
  Buffer<Mark> marks_;
  size_t pitch_ = 0;
  Box box_;
  Stops stops_;
  OpenList open_;
};

}  // namespace pf::rt
