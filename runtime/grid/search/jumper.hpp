// Harabor and Grastien, "Improving jump point search" (2014).
#pragma once

#include "runtime/grid/search/ordering.hpp"
#include "runtime/grid/search/stops.hpp"

namespace pf::rt {

/// Where a jump ends.
struct Landing {
  Cell cell;
  uint32_t length;
  Direction arrival;
};

/// Follows the canonical paths out of a cell to where they may turn. The cells where branches leave
/// a first leg are not landings themselves.
template <bool Bounded>
class Jumper {
 public:
  /// If `Bounded`, no jump is longer than `limit` steps.
  Jumper(const GridView& grid, const Stops& stops, Cell goal, int32_t limit)
      : grid_(grid), stops_(stops), goal_(goal), limit_(limit) {}

  /// Valid until the next call.
  std::span<const Landing> jump(Cell from, DirectionSet ways) {
    Landing* end = landings_.data();
    for_each_direction(ways, [&](Direction way) {
      with_constant(way, [&](auto constant) { end = jump_along<constant.value>(from, end); });
    });
    return {landings_.data(), end};
  }

 private:
  // A first leg pauses on the open list after this many steps. One that leads away from the goal
  // then seldom has to go on.
  static constexpr int32_t kLongestLeg = 64;
  static constexpr int32_t kLongestDetour = 16;

  int32_t steps_left(int32_t taken) const { return Bounded ? limit_ - taken : kNoLimit; }

  // Writes whether or not the run turns, since that branch cannot be predicted.
  static Landing* add_turn(Cell from, uint32_t so_far, Direction way, Run run, Landing* end) {
    *end = {moved(from, way, run.steps), so_far + run.steps * uint32_t{kStraight}, way};
    return end + (run.turns ? 1 : 0);
  }

  template <Direction Way>
  [[gnu::always_inline]] Landing* jump_along(Cell from, Landing* end) const {
    if constexpr (!is_diagonal(Way)) {
      if (!is_first_leg(Way, grid_.moves)) {
        const Run run = scan<Way>(grid_.open, {grid_.open, from}, steps_left(0));
        return add_turn(from, 0, Way, stops_.cut(grid_, from, Way, run), end);
      }
    }
    return follow_leg<Way>(from, end);
  }

  template <Direction Way>
  [[gnu::noinline]] Landing* follow_leg(Cell cell, Landing* end) const {
    constexpr Cell kStep = step_of(Way);
    constexpr std::array<Direction, 2> kBranches = branches_of(Way);
    const bool nears =
        ((goal_.y - cell.y) * kStep.y > 0) & (kStep.x == 0 || (goal_.x - cell.x) * kStep.x > 0);
    const int32_t longest = std::min(steps_left(0), nears ? kLongestLeg : kLongestDetour);
    const CellSet open = grid_.open;
    CellBits bits(open, cell);
    for (int32_t steps = 1;; ++steps) {
      bits.move(open, kStep);
      cell = moved(cell, Way);
      const auto so_far = static_cast<uint32_t>(steps * length_of(Way));
      if (steps == longest || stops_.may_branch_to(cell, Way)) {
        return add_turn(cell, so_far, Way, {0, true}, end);
      }
      const int32_t left = steps_left(steps);
      end = add_turn(cell, so_far, kBranches[0], scan<kBranches[0]>(open, bits, left), end);
      end = add_turn(cell, so_far, kBranches[1], scan<kBranches[1]>(open, bits, left), end);
      if (!can_step(open.rows, bits.in_rows, kStep)) return end;
    }
  }

  const GridView& grid_;
  const Stops& stops_;
  Cell goal_;
  int32_t limit_;
  // Two for each step of a leg, of which only one nears the goal, and one for each straight way.
  std::array<Landing, 2 * (kLongestLeg + 3 * kLongestDetour) + 4> landings_;
};

}  // namespace pf::rt
