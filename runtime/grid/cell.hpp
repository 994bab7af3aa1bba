#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "pf/pf.h"
#include "runtime/base/cost.hpp"

namespace pf::rt {

/// Inside the runtime the top left cell is (0, 0), whatever the source called it.
using Cell = pf_cell;

inline constexpr int32_t kMaxGridSide = 16384;

constexpr bool same_cell(Cell a, Cell b) { return a.x == b.x && a.y == b.y; }
constexpr Cell transposed(Cell cell) { return {cell.y, cell.x}; }

enum class Moves : uint8_t { kEight, kFour, kAnyAngle };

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
  const auto dx = static_cast<Cost>(std::abs(a.x - b.x));
  const auto dy = static_cast<Cost>(std::abs(a.y - b.y));
  if (moves == Moves::kEight) {
    // With a maximum as well as a minimum, compilers branch, and the branch is a coin toss.
    return (dx + dy) * kStraight - std::min(dx, dy) * (2 * kStraight - kDiagonal);
  }
  if (moves == Moves::kFour) return (dx + dy) * kStraight;
  // Rounding up keeps the triangle inequality.
  return static_cast<Cost>(std::ceil(std::sqrt(static_cast<double>(dx * dx + dy * dy)) *
                                     static_cast<double>(kAnyAngleUnit)));
}

}  // namespace pf::rt
