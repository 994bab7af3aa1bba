#pragma once

#include <array>

#include "runtime/grid/grid_view.hpp"
#include "runtime/grid/rectangle.hpp"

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
  /// The length over open ground times `factor`, lowered where a link could beat that. A backward
  /// search takes links against their direction.
  GridHeuristic(const GridView& grid, Side side, Cell goal, Cost factor);

  Cost operator()(Cell cell) const { return plain_ ? walk(cell, goal_) : refined(cell); }

  bool has_shortcuts() const { return shortcut_count_ > 0; }
  /// A bound for the paths from these cells that take a link which beats walking.
  Cost by_links(const Rectangle& cells) const;

 private:
  /// The start of a link that beats walking, and a bound on the cost from there.
  struct Shortcut {
    Cell from;
    Cost rest;
  };

  Cost walk(Cell from, Cell to) const {
    const auto dx = static_cast<uint32_t>(std::abs(from.x - to.x));
    const auto dy = static_cast<uint32_t>(std::abs(from.y - to.y));
    return (dx + dy) * straight_ - std::min(dx, dy) * diagonal_saving_;
  }
  Cost refined(Cell cell) const;
  void allow_for_links(const GridView& grid, Side side);

  Cell goal_{};
  Cost straight_ = 0;
  Cost diagonal_saving_ = 0;
  bool plain_ = true;
  Moves stagger_ = Moves::kEight;  ///< If staggered, its step count replaces the looser `walk`.
  CustomHeuristic custom_;
  std::array<Shortcut, 8> shortcuts_{};
  size_t shortcut_count_ = 0;
  Cost ceiling_ = kNoCost;  ///< Covers the links that `shortcuts_` has no room for.
};

}  // namespace pf::rt
