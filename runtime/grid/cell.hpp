#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "pf/pf.h"
#include "runtime/base/cost.hpp"
#include "runtime/grid/moves.hpp"

namespace pf::rt {

/// Inside the runtime the top left cell is (0, 0), whatever the source called it.
using Cell = pf_cell;

inline constexpr int32_t kMaxGridSide = 16384;

constexpr bool same_cell(Cell a, Cell b) { return a.x == b.x && a.y == b.y; }
constexpr Cell transposed(Cell cell) { return {cell.y, cell.x}; }

/// Coordinates in which a straight line on the ground is straight. For staggered cells, y counts
/// the rows (or columns) and x counts half cells along them. Square cells keep theirs.
constexpr Cell to_plane(Moves moves, Cell cell) {
  if (!is_staggered(moves)) return cell;
  if (staggers_columns(moves)) cell = transposed(cell);
  return {2 * cell.x + shift_of(moves, cell.y), cell.y};
}
constexpr Cell from_plane(Moves moves, Cell point) {
  if (!is_staggered(moves)) return point;
  point.x >>= 1;
  return staggers_columns(moves) ? transposed(point) : point;
}

/// How many steps the best route between two cells takes on open ground.
inline size_t step_count(Moves moves, Cell from, Cell to) {
  from = to_plane(moves, from);
  to = to_plane(moves, to);
  const int32_t dx = std::abs(to.x - from.x);
  const int32_t dy = std::abs(to.y - from.y);
  if (is_hex(moves)) return static_cast<size_t>(dx + dy - std::min(dx, dy) + dy) / 2;
  // Compilers turn a maximum into a branch here, and the branch is a coin toss.
  return static_cast<size_t>(dx + dy - std::min(dx, dy) * static_cast<int>(moves != Moves::kFour));
}

/// Step lengths. Their ratio is within 5e-8 of 1 : sqrt(2).
inline constexpr Cost kStraight = 2378;
inline constexpr Cost kDiagonal = 3363;
/// The length of one cell at any angle: fine enough to stay within 1e-6 over a whole path.
inline constexpr Cost kAnyAngleUnit = Cost{1} << 28;

/// What a cell costs to cross, in hundredths. A step costs its length times the sum of its two
/// cells' terrains, so that a map with terrain counts in units 200 times finer.
using Terrain = uint16_t;
inline constexpr Terrain kBlocked = 0;
inline constexpr Terrain kPlain = 100;

/// The length of the best route between two cells on open ground.
inline Cost open_length(Moves moves, Cell a, Cell b) {
  // In 32 bits, compilers move these through vector registers, which takes longer.
  const auto dx = static_cast<Cost>(std::abs(int64_t{a.x} - b.x));
  const auto dy = static_cast<Cost>(std::abs(int64_t{a.y} - b.y));
  if (moves == Moves::kEight || moves == Moves::kCutOne || moves == Moves::kCutBoth) {
    // With a maximum as well as a minimum, compilers branch, and the branch is a coin toss.
    return (dx + dy) * kStraight - std::min(dx, dy) * (2 * kStraight - kDiagonal);
  }
  if (moves == Moves::kFour) return (dx + dy) * kStraight;
  if (is_staggered(moves)) return step_count(moves, a, b) * kStraight;
  // Rounding up keeps the triangle inequality.
  return static_cast<Cost>(std::ceil(std::sqrt(static_cast<double>(dx * dx + dy * dy)) *
                                     static_cast<double>(kAnyAngleUnit)));
}

}  // namespace pf::rt
