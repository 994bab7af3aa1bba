#pragma once

#include <array>
#include <bit>

#include "runtime/grid/cell.hpp"

namespace pf::rt {

/// A move on a grid. North is towards row zero. The values are the codes of a flow field.
enum class Direction : uint8_t {
  kEast,
  kSouth,
  kWest,
  kNorth,
  kSouthEast,
  kSouthWest,
  kNorthWest,
  kNorthEast,
  kNone,  ///< At a start or a goal.
  kLink,
  kUnreached,
};

inline constexpr std::array<Cell, 8> kDirectionSteps = {
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

constexpr bool is_step(Direction direction) { return direction < Direction::kNone; }

// These take only the eight steps.
constexpr Cell step_of(Direction direction) {
  return kDirectionSteps[static_cast<size_t>(direction)];
}
constexpr uint32_t bit_of(Direction direction) { return 1U << static_cast<uint32_t>(direction); }
constexpr bool is_diagonal(Direction direction) { return direction >= Direction::kSouthEast; }
constexpr Cost length_of(Direction direction) {
  return is_diagonal(direction) ? kDiagonal : kStraight;
}
constexpr Direction reversed(Direction direction) {
  return static_cast<Direction>(static_cast<uint8_t>(direction) ^ 2);
}
constexpr Cell moved(Cell cell, Direction direction, int32_t steps = 1) {
  return {cell.x + step_of(direction).x * steps, cell.y + step_of(direction).y * steps};
}

/// The direction of a step, whose parts are -1, 0 or 1.
constexpr Direction direction_of(Cell step) {
  // A hexadecimal digit for each of the 3 by 3 steps, from the top left.
  return static_cast<Direction>(uint64_t{0x415082736} >> 4 * (3 * step.y + step.x + 4) & 15);
}

/// One bit for each of the eight steps.
using DirectionSet = uint32_t;

template <class Visit>
[[gnu::always_inline]] inline void for_each_direction(DirectionSet set, Visit visit) {
  for (; set != 0; set &= set - 1) visit(static_cast<Direction>(std::countr_zero(set)));
}

}  // namespace pf::rt
