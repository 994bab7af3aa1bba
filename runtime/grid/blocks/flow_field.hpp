// A flow field is a block search with no heuristic, which keeps the field of every block. It stores
// only costs, and works out a cell's step from those of its neighbours when asked.
#pragma once

#include "runtime/grid/blocks/block_repair.hpp"

namespace pf::rt {

struct FlowOptions {
  /// Cells that cost more, in straight steps over plain ground, stay unreached.
  double limit = std::numeric_limits<double>::infinity();
  /// Measures paths from the goals, as for a movement range, and not towards them. Only one-way
  /// moves tell the two apart. A cell's step then leads back along the path that reached it.
  bool outward = false;
  /// What the goals call the top left cell.
  Cell origin{};
};

/// The cost and first step of a best path from every cell to the nearest of some goals.
class FlowField {
 public:
  /// `grid` is walked by steps, and must outlive this. If it `may_change`, costs are always in the
  /// units of a grid with terrain.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, const GridView& grid,
                              bool may_change = false);
  /// Takes effect at the next `begin`.
  void set_layer(const CostLayer& layer) { layer_ = layer; }

  /// Starts a new field. Goals must lie on the grid; blocked ones count only once they open.
  void begin(std::span<const Cell> goals, const FlowOptions& options = {});
  /// Says that these cells have changed, so that `advance` repairs the field.
  void touch(const Rectangle& cells) { repair_.touch(search_, cells); }
  /// Starts again from the same goals.
  void restart();
  /// Returns whether the field is complete.
  bool advance(uint64_t work_budget);
  /// Both in one go. Time follows the area reached.
  void flood(std::span<const Cell> goals, const FlowOptions& options = {}) {
    begin(goals, options);
    advance(UINT64_MAX);
  }

  bool is_complete() const { return repair_.done() && search_.least_key() > limit_; }
  /// Whether what `cost_at` and `step_at` give for this cell will no longer change.
  bool is_settled(Cell cell) const {
    return is_complete() || (repair_.done() && cost_at(cell) < search_.least_key());
  }
  /// Whether a change to these cells could alter a complete field.
  bool rests_on(const Rectangle& cells) const { return search_.has_touched(cells); }

  /// `kNoCost` if unreached.
  Cost cost_at(Cell cell) const;
  double to_length(Cost cost) const { return search_.pricing().to_length(search_.grid(), cost); }
  /// `kNone` at a goal. `kUnreached` too where the layer has changed without a `touch`.
  Direction step_at(Cell cell) const;
  /// The link to take at a cell whose step is `kLink`. Its `from` is that cell.
  GridLink link_at(Cell cell) const;

  /// Writes each cell, row by row: its cost in straight steps, or infinity, and its `Direction`.
  /// Each span is empty or has room for every cell.
  void write(std::span<double> distances, std::span<uint8_t> steps) const;

 private:
  BlockSearch search_;
  BlockRepair repair_;
  CostLayer layer_;
  bool may_change_ = false;
  Cost limit_ = 0;
};

}  // namespace pf::rt
