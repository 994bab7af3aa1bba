// Rounds segments to the cells nearest them. Between cells that see each other this gives legal
// steps of the least cost. A tie goes to the larger coordinate; with four moves, to the larger x.
#pragma once

#include <span>

#include "runtime/base/vectors.hpp"
#include "runtime/grid/cell.hpp"

namespace pf::rt {

inline size_t step_count(Moves moves, Cell from, Cell to) {
  const int32_t dx = std::abs(to.x - from.x);
  const int32_t dy = std::abs(to.y - from.y);
  // Compilers turn a maximum into a branch here, and the branch is a coin toss.
  return static_cast<size_t>(dx + dy - std::min(dx, dy) * static_cast<int>(moves != Moves::kFour));
}

/// Whether y rounds a tie down. With four moves, exactly one axis may advance on a tie.
inline bool y_yields(Moves moves, Cell from, Cell to) {
  return moves == Moves::kFour && ((to.x - from.x) ^ (to.y - from.y)) >= 0;
}

/// A segment in 32.32 fixed point, exact for sides up to kMaxGridSide.
struct StepLine {
  uint64_t x, y;
  uint64_t step_x, step_y;
  size_t count;

  StepLine(Moves moves, Cell from, Cell to) : count(step_count(moves, from, to)) {
    // Truncating a slope errs by under 2^15 in all, and no exact position is within 2^16 of a tie.
    constexpr uint64_t kHalfUp = (uint64_t{1} << 31) + (1 << 15);
    constexpr uint64_t kHalfDown = (uint64_t{1} << 31) - (1 << 15);
    const int32_t dx = to.x - from.x;
    const int32_t dy = to.y - from.y;
    const double per_step = 0x1p32 / std::max(static_cast<int32_t>(count), 1);
    step_x = static_cast<uint64_t>(static_cast<int64_t>(dx * per_step));
    step_y = static_cast<uint64_t>(static_cast<int64_t>(dy * per_step));
    x = (static_cast<uint64_t>(from.x) << 32) + kHalfUp;
    y = (static_cast<uint64_t>(from.y) << 32) + (y_yields(moves, from, to) ? kHalfDown : kHalfUp);
  }

  /// Step 0 is where the segment starts, and step `count` where it ends.
  Cell at(size_t step) const {
    return {static_cast<int32_t>((x + step * step_x) >> 32),
            static_cast<int32_t>((y + step * step_y) >> 32)};
  }
};

/// Writes the `step_count` cells that follow `from`, ending with `to`.
inline void write_steps(Moves moves, Cell from, Cell to, Cell* out) {
  const StepLine line(moves, from, to);
  for (size_t step = 0; step < line.count; ++step) out[step] = line.at(step + 1);
}

/// Writes every cell along `waypoints`, both ends included, and returns how many there are. If
/// that exceeds `out`, its contents are unspecified. Entries past the count may be overwritten.
size_t write_every_step(Moves moves, std::span<const Cell> waypoints, std::span<Cell> out);

/// The same with vectors.
using StepWriter = decltype(&write_every_step);
StepWriter step_writer(InstructionSet limit = widest_instruction_set());

}  // namespace pf::rt
