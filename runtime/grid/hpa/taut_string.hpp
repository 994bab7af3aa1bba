#pragma once

#include <array>

#include "runtime/grid/bit_grid.hpp"

namespace pf::rt {

/// The loose end of a path on a uniform grid, kept pulled tight around the walls as it grows. A
/// tighter string is no longer with 4 moves, with 8 or at any angle.
class TautString {
 public:
  void reset(Cell anchor) {
    points_[0] = anchor;
    size_ = 1;
  }

  /// `cell` must be in sight of the last point, and `size()` at most `kMostKept`.
  void extend(const CellSet& open, Cell cell);

  /// Moves the anchor on to the next point, which it returns. That point can no longer move.
  Cell advance() {
    std::copy(points_.begin() + 1, points_.begin() + size_--, points_.begin());
    return points_[0];
  }

  /// The anchor counts. Each point sees the next.
  size_t size() const { return size_; }

  static constexpr size_t kMostKept = 32;

 private:
  static constexpr size_t kCapacity = 128;

  bool slide_off_last(const CellSet& open);

  std::array<Cell, kCapacity> points_{};
  std::array<Cell, kCapacity> pending_{};  ///< Follow `points_`, the last of these first.
  size_t size_ = 0;
  size_t pending_count_ = 0;
};

}  // namespace pf::rt
