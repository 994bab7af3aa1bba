#pragma once

#include <atomic>

#include "runtime/grid/bit_grid.hpp"

namespace pf::rt {

/// How many corners a grid's walls have for its open cells. Jump point search takes time for each
/// corner that it passes, and block search for each cell, so this says which is faster.
class Clutter {
 public:
  Clutter() = default;
  explicit Clutter(const BitGrid& open) {
    for (int32_t y = 0; y < open.height; ++y) {
      for (int32_t x = 0; x < open.width; x += BitGrid::kWindow) {
        const int32_t count = std::min(BitGrid::kWindow, open.width - x);
        add_squares(open, {x, y}, (uint64_t{1} << count) - 1, 1);
      }
    }
  }

  /// Call it with -1 before a cell opens or closes, and with 1 afterwards.
  void count_around(const BitGrid& open, Cell cell, int32_t sign) {
    for (const int32_t y : {cell.y - 1, cell.y}) add_squares(open, {cell.x - 1, y}, 3, sign);
  }
  bool suits_jumps() const { return corners_ * kCellsPerCorner <= open_cells_; }

 private:
  // On benchmark maps and generated forests, the two are equally fast at about this many.
  static constexpr int64_t kCellsPerCorner = 7;

  // Counts the squares of four cells whose top left cells are these bits of a row.
  void add_squares(const BitGrid& open, Cell first, uint64_t bits, int32_t sign) {
    const uint64_t upper = open.bits_from(open.index(first));
    const uint64_t lower = open.bits_from(open.index(first) + open.pitch);
    const uint64_t three_open =
        (upper & upper >> 1 & (lower ^ lower >> 1)) | (lower & lower >> 1 & (upper ^ upper >> 1));
    corners_ += int64_t{sign} * std::popcount(three_open & bits);
    open_cells_ += int64_t{sign} * std::popcount(upper & bits);
  }

  int64_t corners_ = 0;
  int64_t open_cells_ = 0;
};

/// The verdict on a grid that never changes. It is reached when first asked for, since a map with
/// an index never asks. Threads that ask at once all reach the same one.
class LazyClutter {
 public:
  bool suits_jumps(const BitGrid& open) const {
    Verdict verdict = verdict_.load(std::memory_order_relaxed);
    if (verdict == kUnknown) {
      verdict = Clutter(open).suits_jumps() ? kJumps : kBlocks;
      verdict_.store(verdict, std::memory_order_relaxed);
    }
    return verdict == kJumps;
  }

 private:
  enum Verdict : uint8_t { kUnknown, kJumps, kBlocks };

  mutable std::atomic<Verdict> verdict_ = kUnknown;
};

}  // namespace pf::rt
