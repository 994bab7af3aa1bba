// Harabor and Grastien, "Improving jump point search" (2014).
#pragma once

#include "runtime/grid/bit_grid.hpp"
#include "runtime/grid/direction.hpp"

namespace pf::rt {

/// A straight run of open cells.
struct Run {
  int32_t steps;  ///< To the cell that stops it.
  int32_t turns;  ///< 1 if a canonical path may turn at that cell, and 0 if it is a wall.

  int32_t open_steps() const { return steps - 1 + turns; }
};

inline constexpr int32_t kNoLimit = INT32_MAX;

/// A cell's place in both copies of a CellSet.
struct CellBits {
  size_t in_rows;
  size_t in_columns;

  CellBits(const CellSet& set, Cell cell)
      : in_rows(set.rows.index(cell)), in_columns(set.columns.index(transposed(cell))) {}

  void move(const CellSet& set, Cell step) {
    in_rows += static_cast<size_t>(step.y) * set.rows.pitch + static_cast<size_t>(step.x);
    in_columns += static_cast<size_t>(step.x) * set.columns.pitch + static_cast<size_t>(step.y);
  }
};

/// Runs along a row of `grid` from the open cell at `bit`, a word at a time, until a wall or a cell
/// beside which a wall has just ended. May give up, as if at a turn, once past `limit` steps.
template <bool Rightwards>
[[gnu::always_inline]] inline Run scan_row(const BitGrid& grid, size_t bit, int32_t limit) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(grid.words);
  const size_t row_bytes = grid.pitch / 8;
  const uint8_t* at = bytes + bit / 8 - (Rightwards ? 0 : 7);
  const auto skipped = static_cast<int32_t>(Rightwards ? bit % 8 : 7 - bit % 8);
  const auto onward = [](uint64_t word, int32_t by) {
    return Rightwards ? word << by : word >> by;
  };
  const auto back = [](uint64_t word, int32_t by) { return Rightwards ? word >> by : word << by; };
  const auto stops_at = [&](const uint8_t* window) {
    const uint64_t above = load_word(window - row_bytes);
    const uint64_t below = load_word(window + row_bytes);
    return ~load_word(window) | (above & ~onward(above, 1)) | (below & ~onward(below, 1));
  };
  // Both words start at the cell that lies `steps` on.
  const auto end_of = [&](uint64_t stops, uint64_t open, int32_t steps) {
    const int32_t first = Rightwards ? std::countr_zero(stops) : std::countl_zero(stops);
    const auto turns = static_cast<int32_t>(Rightwards ? open >> first & 1 : open << first >> 63);
    return Run{steps + first, turns};
  };
  if (const uint64_t stops = back(stops_at(at), skipped + 1); stops != 0) [[likely]]
    return end_of(stops, back(load_word(at), skipped + 1), 1);
  for (int32_t passed = BitGrid::kWindow - skipped; limit == kNoLimit || passed + 7 < limit;
       passed += BitGrid::kWindow) {
    at += Rightwards ? 7 : -7;
    if (const uint64_t stops = back(stops_at(at), 1); stops != 0)
      return end_of(stops, back(load_word(at), 1), passed + 1);
  }
  return {limit, 1};
}

/// The straight run from a cell, cut short as if by a turn after `limit` steps.
template <Direction Way>
[[gnu::always_inline]] inline Run scan(const CellSet& open, CellBits from, int32_t limit) {
  constexpr Cell kStep = step_of(Way);
  const Run run = kStep.y == 0 ? scan_row<(kStep.x > 0)>(open.rows, from.in_rows, limit)
                               : scan_row<(kStep.y > 0)>(open.columns, from.in_columns, limit);
  return limit != kNoLimit && run.open_steps() >= limit ? Run{limit, 1} : run;
}

/// Whether canonical paths go this way first, and branch off it freely.
constexpr bool is_first_leg(Direction way, Moves moves) {
  return is_diagonal(way) || (step_of(way).x == 0 && moves == Moves::kFour);
}

constexpr std::array<Direction, 2> branches_of(Direction leg) {
  if (!is_diagonal(leg)) return {Direction::kEast, Direction::kWest};
  return {direction_of({step_of(leg).x, 0}), direction_of({0, step_of(leg).y})};
}

}  // namespace pf::rt
