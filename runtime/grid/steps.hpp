// Rounds segments to the cells nearest them. Between cells that see each other this gives legal
// steps of the least cost. A tie goes to the larger coordinate; with four moves, to the larger x.
#pragma once

#include <span>
#include <utility>

#include "runtime/base/vectors.hpp"
#include "runtime/grid/cell.hpp"

namespace pf::rt {

/// Whether y rounds a tie down. With four moves, exactly one axis may advance on a tie.
inline bool y_yields(Moves moves, Cell from, Cell to) {
  return moves == Moves::kFour && ((to.x - from.x) ^ (to.y - from.y)) >= 0;
}

/// A segment between square cells, in 32.32 fixed point, exact for sides up to kMaxGridSide.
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

/// A segment between staggered cells, which is followed exactly in the coordinates of `to_plane`.
/// Where it runs along the side between two cells, it keeps to one column of offset coordinates.
class StaggeredLine {
 public:
  StaggeredLine(Moves moves, Cell from, Cell to);

  bool done() const { return steps_left_ == 0; }
  Cell next() {
    --steps_left_;
    rest_ += rise_;
    const int32_t carry = rest_ < 0 ? -1 : rest_ >= run_ ? 1 : 0;
    rest_ -= carry * run_;
    minor_ += carry;
    if (along_hexagons_) {
      major_ += carry == 0 ? 2 * sign_ : sign_;
      return from_plane(moves_, {major_, minor_});
    }
    major_ += sign_;
    // Only every second point of the plane is a cell.
    const bool is_cell = shift_of(moves_, major_ ^ minor_) == 0;
    const int32_t minor = is_cell ? minor_ : rest_ == 0 ? minor_ ^ 1 : minor_ + 1;
    return from_plane(moves_, steep_ ? Cell{minor, major_} : Cell{major_, minor});
  }

 private:
  Moves moves_;
  int32_t steps_left_;
  bool steep_;
  bool along_hexagons_;  ///< Some steps stay within their row.
  int32_t major_, sign_;
  /// The other coordinate is `minor_ + rest_ / run_`, and each step adds `rise_ / run_`.
  int32_t minor_, rest_, rise_, run_;
};

/// Whether `test(cell, next)` holds for each step of the segment. It stops at the first that fails.
template <class Test>
bool all_steps(Moves moves, Cell from, Cell to, Test test) {
  if (is_staggered(moves)) {
    for (StaggeredLine line(moves, from, to); !line.done();) {
      const Cell next = line.next();
      if (!test(std::exchange(from, next), next)) return false;
    }
    return true;
  }
  const StepLine line(moves, from, to);
  for (size_t step = 0; step < line.count; ++step) {
    if (!test(line.at(step), line.at(step + 1))) return false;
  }
  return true;
}

/// Writes the `step_count` cells that follow `from`, ending with `to`.
inline void write_steps(Moves moves, Cell from, Cell to, Cell* out) {
  all_steps(moves, from, to, [&](Cell, Cell next) {
    *out++ = next;
    return true;
  });
}

/// Writes every cell along `waypoints`, both ends included, and returns how many there are. If
/// that exceeds `out`, its contents are unspecified. Entries past the count may be overwritten.
size_t write_every_step(Moves moves, std::span<const Cell> waypoints, std::span<Cell> out);

/// How many cells a `StepWriter` may read past the last waypoint. Their values do not matter.
inline constexpr size_t kWaypointPadding = 8;

/// The same with vectors.
using StepWriter = decltype(&write_every_step);
StepWriter step_writer(InstructionSet limit = widest_instruction_set());

}  // namespace pf::rt
