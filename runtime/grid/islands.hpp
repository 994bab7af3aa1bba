#pragma once

#include <span>

#include "runtime/base/buffer.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/grid/grid_view.hpp"

namespace pf::rt {

/// Which open cells are joined, by steps or by links taken either way. It stores an island for
/// each run of open cells within a word, or for each cell if runs may be parted.
struct GridIslands {
  std::span<const uint32_t> runs_before;  ///< By word. Empty if there is one island.
  Column island_of_run;
  bool by_cell = false;  ///< Each cell of the map counts as a run, and `runs_before` is empty.

  static uint64_t run_starts(uint64_t word) { return word & ~(word << 1); }

  uint32_t run_at(const BitGrid& open, Cell cell) const {
    if (by_cell) return static_cast<uint32_t>(cell.y * open.width + cell.x);
    const size_t bit = open.index(cell);
    return runs_before[bit / 64] + count_through(run_starts(open.words[bit / 64]), bit) - 1;
  }
  /// These start loading what `at` reads first, and then what it reads second.
  void expect_run(const BitGrid& open, Cell cell) const {
    if (!runs_before.empty()) prefetch(&runs_before[open.index(cell) / 64]);
  }
  void expect_island(const BitGrid& open, Cell cell) const {
    if (!runs_before.empty())
      prefetch(island_of_run.bytes + run_at(open, cell) * island_of_run.stride);
  }
  /// `cell` is open.
  uint32_t at(const BitGrid& open, Cell cell) const {
    return runs_before.empty() && !by_cell ? 0 : island_of_run.id(run_at(open, cell));
  }
};

/// Finds a grid's islands, and owns the arrays behind their view.
class IslandStorage {
 public:
  [[nodiscard]] bool create(const pf_allocator& allocator, const GridView& grid);

  const GridIslands& view() const { return view_; }
  uint32_t island_count() const { return island_count_; }
  uint32_t run_count() const { return island_count_ > 1 ? run_count_ : 0; }

 private:
  bool count_runs(const pf_allocator& allocator, const BitGrid& open);

  Buffer<uint32_t> runs_before_;
  Buffer<uint32_t> islands_;
  uint32_t run_count_ = 0;
  uint32_t island_count_ = 0;
  GridIslands view_;
};

}  // namespace pf::rt
