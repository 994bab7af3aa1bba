// Harabor and Grastien, "Improving jump point search" (2014).
#pragma once

#include <utility>

#include "runtime/base/vectors.hpp"
#include "runtime/grid/search/stops.hpp"

namespace pf::rt {

/// Where a jump ends, how long it is and how it arrives. Those share a word, so that one sum moves
/// the cell and adds to the length.
class Landing {
 public:
  Landing() = default;
  explicit Landing(Cell cell) : bits_(cell.x + (int64_t{cell.y} << 16)) {}

  Landing after(int32_t steps, Direction way) const {
    const int64_t stride =
        Landing(step_of(way)).bits_ + static_cast<int64_t>(length_of(way) << kLengthShift);
    return with(bits_ + steps * stride);
  }
  /// Once only.
  Landing arriving(Direction way) const { return with(bits_ + (static_cast<int64_t>(way) << 32)); }

  Cell cell() const { return {static_cast<uint16_t>(bits_), static_cast<uint16_t>(bits_ >> 16)}; }
  Direction arrival() const { return static_cast<Direction>(bits_ >> 32 & 7); }
  Cost length() const { return static_cast<Cost>(bits_) >> kLengthShift; }

 private:
  static constexpr int kLengthShift = 35;

  static Landing with(int64_t bits) { return std::bit_cast<Landing>(bits); }

  int64_t bits_;
};

/// Follows the canonical paths out of a cell to where they may turn. Those go along a first leg,
/// which is diagonal, or vertical with four moves, and branch off it freely. The cells where
/// branches leave a first leg are not landings themselves.
template <bool Bounded>
class Jumper {
 public:
  /// If `Bounded`, no jump is longer than `limit` steps.
  Jumper(const GridView& grid, const Stops& stops, Cell goal, int32_t limit)
      : open_(grid.open), grid_(grid), stops_(stops), goal_(goal), limit_(limit) {}

  /// Valid until the next call.
  std::span<Landing> jump(Cell from, DirectionSet ways) {
    Landing* end = landings_.data();
    // A test for each direction is predicted better than a loop with a switch.
    [&]<size_t... kWays>(std::index_sequence<kWays...>) {
      ((end = (ways >> kWays & 1) != 0 ? jump_along<Direction{kWays}>(from, end) : end), ...);
    }(std::make_index_sequence<8>());
    return {landings_.data(), end};
  }

 private:
  // A first leg pauses on the open list after this many steps. One that leads away from the goal
  // then seldom has to go on.
  static constexpr int32_t kLongestLeg = 64;
  static constexpr int32_t kLongestDetour = 20;

  int32_t steps_left(int32_t taken) const { return Bounded ? limit_ - taken : kNoLimit; }

  // Writes whether or not the run turns, since that branch cannot be predicted.
  static Landing* add_turn(Landing from, Direction way, Run run, Landing* end) {
    *end = from.after(run.steps, way).arriving(way);
    return end + run.turns;
  }

  // A leg also pauses in the goal's row or column, from where a straight jump may find it.
  int32_t longest_leg(Cell from, Cell step) const {
    const auto rows = static_cast<uint32_t>((goal_.y - from.y) * step.y - 1);
    const auto columns = static_cast<uint32_t>((goal_.x - from.x) * step.x - 1);
    const bool nears = (rows | (step.x != 0 ? columns : 0)) <= INT32_MAX;
    const auto longest = static_cast<uint32_t>(choose(nears, kLongestLeg, kLongestDetour));
    return std::min(steps_left(0),
                    static_cast<int32_t>(std::min({rows, columns, longest - 1}) + 1));
  }

  template <Direction Way>
  [[gnu::always_inline]] Landing* jump_along(Cell from, Landing* end) const {
    if constexpr (!is_diagonal(Way)) {
      if (!is_first_leg(Way, grid_.moves)) {
        const Run run = scan<Way>(open_, {open_, from}, steps_left(0));
        return add_turn(Landing(from), Way, stops_.cut(grid_, from, Way, run), end);
      }
    }
    // Inlined into the search, a leg's loop would run out of registers.
    const auto follow = [this](Cell cell, Landing* out) { return follow_leg<Way>(cell, out); };
    if constexpr (Bounded || !is_diagonal(Way)) {
      return out_of_line(follow, from, end);
    } else {
      return with_bit_instructions(follow, from, end);
    }
  }

  template <Direction Way>
  Landing* follow_leg(Cell from, Landing* end) const {
    constexpr Cell kStep = step_of(Way);
    constexpr std::array<Direction, 2> kBranches = branches_of(Way);
    const int32_t longest = stops_.before_link(grid_, from, Way, longest_leg(from, kStep));
    const CellSet open = open_;
    CellBits bits(open, from);
    bits.move(open, kStep);
    Landing here = Landing(from).after(1, Way);
    for (int32_t steps = 1; steps < longest; ++steps, here = here.after(1, Way)) {
      const Run one = scan<kBranches[0]>(open, bits, steps_left(steps));
      end = add_turn(here, kBranches[0], one, end);
      const Run other = scan<kBranches[1]>(open, bits, steps_left(steps));
      end = add_turn(here, kBranches[1], other, end);
      bits.move(open, kStep);
      // A diagonal step also needs the cells beside it, with which those runs begin.
      const int32_t beside = is_diagonal(Way) ? std::min(one.open_steps(), other.open_steps()) : 1;
      if ((beside & -static_cast<int32_t>(open.rows.test(bits.in_rows))) == 0) return end;
    }
    *end = here.arriving(Way);
    return end + 1;
  }

  const CellSet open_;
  const GridView& grid_;
  const Stops& stops_;
  Cell goal_;
  int32_t limit_;
  // Two for each step of a leg, of which only one nears the goal, and one for each straight way.
  std::array<Landing, 2 * (kLongestLeg + 3 * kLongestDetour) + 4> landings_;
};

}  // namespace pf::rt
