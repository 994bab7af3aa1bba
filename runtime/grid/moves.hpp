// The ways in which units step on a grid.
//
// Hexagons and diamonds are *staggered*: every second row, or column, is shifted by half a cell.
// Their cells keep offset coordinates, in which each neighbour is one of the usual eight.
#pragma once

#include <cstdint>

#include "pf/pf.h"

namespace pf::rt {

/// The values of pf_moves, but with rows and columns counted from the top left cell.
enum class Moves : uint8_t {
  kEight,
  kFour,
  kAnyAngle,
  kCutOne,
  kCutBoth,
  kHex = PF_MOVES_HEX_ODD_ROWS,           ///< The first of four staggers.
  kDiamonds = PF_MOVES_DIAMOND_ODD_ROWS,  ///< Likewise.
  kLast = PF_MOVES_DIAMOND_EVEN_COLUMNS,
};

constexpr bool is_staggered(Moves moves) { return moves >= Moves::kHex; }
constexpr bool is_diamonds(Moves moves) { return moves >= Moves::kDiamonds; }
constexpr bool is_hex(Moves moves) { return is_staggered(moves) && !is_diamonds(moves); }
/// Whether cells are squares and no step cuts a corner. Bit scans and jump points rely on that.
constexpr bool is_classic(Moves moves) { return moves <= Moves::kAnyAngle; }

/// Whether a diagonal step may pass between two cells, given which of them are open.
constexpr bool can_pass_corner(Moves moves, bool one_is_open, bool other_is_open) {
  if (is_classic(moves)) return one_is_open && other_is_open;
  return moves != Moves::kCutOne || one_is_open || other_is_open;
}

/// In order: odd rows, even rows, odd columns and even columns.
constexpr int32_t stagger_of(Moves moves) {
  return (static_cast<int32_t>(moves) - static_cast<int32_t>(Moves::kHex)) & 3;
}
constexpr Moves with_stagger(Moves moves, int32_t stagger) {
  return static_cast<Moves>(static_cast<int32_t>(moves) - stagger_of(moves) + stagger);
}
constexpr bool staggers_columns(Moves moves) { return stagger_of(moves) >= 2; }
/// 1 if the row or column with this number is shifted, and otherwise 0.
constexpr int32_t shift_of(Moves moves, int32_t line) { return (line ^ stagger_of(moves)) & 1; }

/// The same moves, once coordinates are counted from `origin`. It also converts them back.
constexpr Moves moves_from(pf_cell origin, Moves moves) {
  if (!is_staggered(moves)) return moves;
  return with_stagger(moves,
                      stagger_of(moves) ^ ((staggers_columns(moves) ? origin.x : origin.y) & 1));
}

}  // namespace pf::rt
