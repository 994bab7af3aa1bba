// Sturtevant and Rabin, "Canonical orderings on grids" (2016).
#pragma once

#include "runtime/grid/bit_grid.hpp"
#include "runtime/grid/direction.hpp"

namespace pf::rt {

/// Which steps a search follows out of a cell.
///
/// Of equally short paths, the canonical one takes its diagonal steps first, or with four moves its
/// vertical steps. A search that follows only canonical steps reaches most cells just once.
class Ordering {
 public:
  explicit Ordering(Moves moves);

  /// The steps that keep a path canonical after `arrival`.
  DirectionSet canonical_steps(const BitGrid& open, size_t bit, Direction arrival) const {
    const auto three = [&](size_t middle) { return open.bits_from(middle - 1) & 7; };
    const uint64_t around =
        three(bit - open.pitch) | three(bit) << 3 | three(bit + open.pitch) << 6;
    return (*table_)[static_cast<size_t>(arrival)][static_cast<size_t>(around)];
  }

  /// By arrival, then by which of the 3 by 3 cells are open.
  using Table = std::array<std::array<uint8_t, 512>, static_cast<size_t>(Direction::kUnreached)>;

 private:
  const Table* table_;
};

}  // namespace pf::rt
