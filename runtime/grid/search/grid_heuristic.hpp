// The length over open ground, lowered wherever links could beat it.
//
// Only the links that cost less than the walk between their ends matter. The few of them that lead
// nearest to the goal are found by Dijkstra's method from there, and one ceiling covers the rest.
// Where floors are stacked (links/floors.hpp), lengths are measured on the stack. If that leaves no
// such link, the goal's floor needs no allowance at all, and a cell on another floor is priced by
// the stairs that it must come back by.
#pragma once

#include <array>

#include "runtime/grid/links.hpp"

namespace pf::rt {

/// A caller's own estimate of the cost from a cell to the goal, in the grid's cost units.
struct CustomHeuristic {
  /// Must be zero at the goal, and fall by no more than the cost of any step or link. `kNoCost`
  /// says that the goal cannot be reached.
  Cost (*cost_to_goal)(void* context, Cell cell) = nullptr;
  void* context = nullptr;
};

/// A consistent lower bound on the cost from a cell to a goal. It starts as zero everywhere.
class GridHeuristic {
 public:
  GridHeuristic() = default;
  explicit GridHeuristic(CustomHeuristic custom) : plain_(false), custom_(custom) {}
  /// A length costs `factor`, which is that of the grid's least or usual terrain, or less. A
  /// backward search takes links against their direction.
  GridHeuristic(const GridView& grid, Side side, Cell goal, Cost factor, Cost link_scale = 1);

  Cost operator()(Cell cell) const { return plain_ ? walk(cell, goal_) : refined(cell); }

  /// Whether it is known never to exceed `other`, which has the same goal and factor.
  bool is_within(const GridHeuristic& other) const;

  /// Whether the bound for these cells is just the length to the goal.
  bool is_plain_in(const Rectangle& cells) const {
    return plain_ || (by_stairs_ && on_goal_floor(cells));
  }
  bool on_goal_floor(const Rectangle& cells) const {
    return floors_ == nullptr ||
           (on_one_floor(cells) && on_goal_floor(Cell{cells.left, cells.top}));
  }
  /// A bound for the paths from these cells, of the goal's floor, that take a link.
  Cost by_links(const Rectangle& cells) const;
  /// The least of `costs[index] + bound` along a row or column that is not all on the goal's floor.
  Cost least_key(const Rectangle& line, std::span<const Cost> costs) const;

 private:
  /// The start of a link that leads towards the goal, and a bound on the cost from there.
  struct Shortcut {
    Cell from;
    Cost rest;
  };
  /// The best link that ends near some point. If the search gave up, `rest` only bounds it.
  struct Candidate : Shortcut {
    bool gave_up;
  };
  static constexpr size_t kMostShortcuts = 8;

  Cost walk(Cell from, Cell to) const {
    const auto dx = static_cast<uint32_t>(std::abs(from.x - to.x));
    const auto dy = static_cast<uint32_t>(std::abs(from.y - to.y));
    return (dx + dy) * straight_ - std::min(dx, dy) * diagonal_saving_;
  }
  Cell stacked(Cell cell) const { return floors_ != nullptr ? floors_->stacked(cell) : cell; }
  bool on_goal_floor(Cell cell) const { return floors_->floor_of(cell) == goal_floor_; }
  bool on_one_floor(const Rectangle& cells) const {
    return floors_->floor_of({cells.left, cells.top}) ==
           floors_->floor_of({cells.right, cells.bottom});
  }
  Cost refined(Cell cell) const;
  Cost from_place(Cell place) const;
  Cost by_shortcuts(const Rectangle& places) const;

  Candidate best_link_to(const Shortcut& target, const GridView& grid, Side side) const;
  void allow_for_shortcuts(const GridView& grid, Side side);
  void list_stairs(const GridView& grid, Side side);

  Cell goal_{};  ///< This and the shortcuts are places on the stack, if there is one.
  Cost straight_ = 0;
  Cost diagonal_saving_ = 0;
  Cost link_scale_ = 1;  ///< What the search multiplies a link's cost by.
  uint64_t survey_ = 0;  ///< Which stacking of the floors it rests on.
  bool plain_ = true;
  Moves stagger_ = Moves::kEight;  ///< If staggered, its step count replaces the looser `walk`.
  bool by_stairs_ = false;  ///< The shortcuts are stairs, which only cells of other floors need.
  CustomHeuristic custom_;
  const Floors* floors_ = nullptr;
  uint32_t goal_floor_ = 0;
  std::array<Shortcut, kMostShortcuts> shortcuts_{};
  size_t shortcut_count_ = 0;
  Cost ceiling_ = kNoCost;  ///< Covers the links that `shortcuts_` has no room for.
};

}  // namespace pf::rt
