#pragma once

#include <span>

#include "runtime/grid/bit_grid.hpp"
#include "runtime/grid/direction.hpp"

namespace pf::rt {

class LinkIndex;

/// A one-way jump between two cells. A two-way link is a pair of these with one id.
struct GridLink {
  Cell from;
  Cell to;
  Cost cost;  ///< Positive, in the grid's cost units.
  uint32_t id;
  uint32_t enabled;  ///< Zero once a world switches it off. It also needs both ends open.
};

/// The dearest link, in steps over plain ground.
inline constexpr Cost kMaxLinkCost = 1'000'000;

/// A terrain that all but a few open cells cost at least.
struct UsualTerrain {
  Terrain terrain = kBlocked;  ///< Blocked if none is known.
  uint32_t discount = 0;       ///< The sum of how far the others lie below it.

  /// A path takes at most two steps at each of those cells.
  Cost most_saved() const { return Cost{discount} * 2 * kDiagonal; }
};

/// A grid as one agent sees it.
struct GridView {
  CellSet open;
  Moves moves = Moves::kEight;
  const Terrain* terrain = nullptr;  ///< Row by row; null if every open cell is plain.
  Terrain least_terrain = kPlain;    ///< No open cell is cheaper.
  std::span<const GridLink> links;   ///< Baked ones are ordered by `cell_number(from)`.
  UsualTerrain usual;
  /// Row by row, a bit for each `Direction` that may leave the cell, and that leads to an open one.
  /// Null if steps follow from `moves`, and cut no corner.
  const uint8_t* step_masks = nullptr;
  Cost diagonal_length = kDiagonal;
  /// Row by row, a bit for each `Direction` from which the cell cannot be entered. Null if none is
  /// set. Searches read only `step_masks`, which step_rule.hpp derives from these.
  const uint8_t* barriers = nullptr;
  bool has_one_way_steps = false;
  const LinkIndex* link_index = nullptr;  ///< Set wherever there are links, or may come to be.

  int32_t width() const { return open.rows.width; }
  int32_t height() const { return open.rows.height; }
  size_t cell_count() const { return static_cast<size_t>(width()) * static_cast<size_t>(height()); }
  uint32_t cell_number(Cell cell) const { return static_cast<uint32_t>(cell.y * width() + cell.x); }
  Cell cell_at(uint32_t number) const {
    return {static_cast<int32_t>(number) % width(), static_cast<int32_t>(number) / width()};
  }

  bool contains(Cell cell) const {
    return static_cast<uint32_t>(cell.x) < static_cast<uint32_t>(width()) &&
           static_cast<uint32_t>(cell.y) < static_cast<uint32_t>(height());
  }
  Terrain terrain_at(Cell cell) const {
    if (!open.test(cell)) return kBlocked;
    return terrain != nullptr ? terrain[cell_number(cell)] : kPlain;
  }

  uint8_t barriers_at(Cell cell) const {
    return barriers != nullptr ? barriers[cell_number(cell)] : 0;
  }
  /// Whether open cells that follow each other in a row or a column are always joined both ways.
  bool runs_are_joined() const {
    return barriers == nullptr && !has_one_way_steps && !is_diamonds(moves);
  }

  /// Cost units in one straight step over plain ground.
  Cost cost_scale() const {
    if (moves == Moves::kAnyAngle) return kAnyAngleUnit;
    return terrain != nullptr ? kStraight * 2 * kPlain : kStraight;
  }

  double to_length(Cost cost) const {
    return static_cast<double>(static_cast<int64_t>(cost)) /
           static_cast<double>(static_cast<int64_t>(cost_scale()));
  }

  /// A limit of 3 * sqrt(2) must admit three diagonal steps, though their length is not quite that.
  Cost to_limit(double length) const {
    return static_cast<Cost>(std::min(length * static_cast<double>(cost_scale()) * (1 + 1e-7),
                                      static_cast<double>(kNoCost)));
  }
  /// What a length over this terrain is multiplied by.
  Cost length_factor(Terrain over) const { return terrain == nullptr ? 1 : 2 * Cost{over}; }
  /// No path between the two costs less, unless it takes a link.
  Cost least_walk(Cell from, Cell to) const {
    return open_length(moves, from, to) * length_factor(least_terrain);
  }

  /// Whether `to`, a neighbour of the open cell `from`, can be stepped to.
  bool can_step(Cell from, Cell to) const {
    if (step_masks != nullptr) [[unlikely]] {
      const Direction way = direction_of({to.x - from.x, to.y - from.y});
      return way == Direction::kNone || (step_masks[cell_number(from)] & bit_of(way)) != 0;
    }
    if (from.x == to.x || from.y == to.y) return open.test(to);
    return moves != Moves::kFour && open.test(to) && open.test({from.x, to.y}) &&
           open.test({to.x, from.y});
  }

  bool can_step_both_ways(Cell a, Cell b) const { return can_step(a, b) && can_step(b, a); }
  /// The length of going one cell along both axes.
  Cost corner_length() const { return moves == Moves::kFour ? 2 * kStraight : diagonal_length; }

  Cost step_cost(Cell from, Cell to) const {
    const Cost length = from.x == to.x || from.y == to.y ? kStraight : diagonal_length;
    if (terrain == nullptr) return length;
    return length * (Cost{terrain[cell_number(from)]} + terrain[cell_number(to)]);
  }
};

}  // namespace pf::rt
