// Finds anchors on a grid with step masks, where the bit scans of subgoals.hpp do not hold.
//
// Under any moves, a best route over open ground mixes two neighbouring kinds of step in any order.
// Each such pair spans a cone. A cell of a cone is *direct* from its apex if every one of those
// routes is legal and passes no subgoal. That holds if it does for the cell's two predecessors and
// neither is a subgoal, so each row of a cone is no longer than the one before.
#pragma once

#include "runtime/grid/index/subgoals.hpp"

namespace pf::rt {

/// The steps over open ground, in the coordinates of `to_plane`, in order around the cell.
inline std::span<const Cell> plane_steps(Moves moves) {
  static constexpr std::array<Cell, 8> kEight{
      {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
  static constexpr std::array<Cell, 6> kHex{{{2, 0}, {1, 1}, {-1, 1}, {-2, 0}, {-1, -1}, {1, -1}}};
  if (is_hex(moves)) return kHex;
  if (is_diamonds(moves)) return std::span(kDirectionSteps).last(4);
  return moves == Moves::kFour ? std::span(kDirectionSteps).first(4)
                               : std::span<const Cell>(kEight);
}

/// Calls `visit(cell, is_subgoal)` once for each other cell that is direct from the open cell
/// `apex`.
template <class Visit>
void scan_cones(const GridView& grid, const Subgoals& subgoals, Cell apex, Visit visit) {
  const Moves moves = grid.moves;
  const BitGrid free = subgoals.falling_free.rows;
  const std::span<const Cell> steps = plane_steps(moves);
  for (size_t cone = 0; cone < steps.size(); ++cone) {
    const Cell along = steps[cone];
    const Cell up = steps[(cone + 1) % steps.size()];
    const Cell origin = to_plane(moves, apex);
    const auto cell_at = [&](int32_t place, int32_t row) {
      return from_plane(moves, {origin.x + place * along.x + row * up.x,
                                origin.y + place * along.y + row * up.y});
    };
    int32_t length = INT32_MAX;
    for (int32_t row = 0;; ++row) {
      // The next cone visits the first cell of each row.
      Cell last = cell_at(0, row);
      if (row > 0 && !(grid.can_step(cell_at(0, row - 1), last) && free.test(last))) break;
      for (int32_t place = 1; place < length; ++place) {
        const Cell cell = cell_at(place, row);
        const bool direct =
            grid.can_step(last, cell) && (row == 0 || grid.can_step(cell_at(place, row - 1), cell));
        if (direct) visit(cell, !free.test(cell));
        if (!direct || !free.test(cell)) length = place;
        last = cell;
      }
    }
  }
}

}  // namespace pf::rt
