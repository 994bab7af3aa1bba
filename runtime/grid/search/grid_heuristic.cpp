#include "runtime/grid/search/grid_heuristic.hpp"

#include "runtime/grid/links.hpp"

namespace pf::rt {

GridHeuristic::GridHeuristic(const GridView& grid, Cell goal) : goal_(goal) {
  const Cost terrain = grid.length_factor(grid.least_terrain);
  straight_ = kStraight * terrain;
  if (grid.moves != Moves::kFour) diagonal_saving_ = (2 * kStraight - kDiagonal) * terrain;
  allow_for_links(grid);
}

Cost GridHeuristic::refined(Cell cell) const {
  if (custom_.cost_to_goal != nullptr) return custom_.cost_to_goal(custom_.context, cell);
  Cost least = std::min(walk(cell, goal_), ceiling_);
  for (const Shortcut& shortcut : std::span(shortcuts_).first(shortcut_count_)) {
    least = std::min(least, walk(cell, shortcut.from) + shortcut.rest);
  }
  return least;
}

// Mends the links across which the estimate falls by more than they cost, nearest the goal first.
void GridHeuristic::allow_for_links(const GridView& grid) {
  while (ceiling_ == kNoCost) {
    Shortcut nearest{{}, kNoCost};
    for (const GridLink& link : grid.links) {
      if (link.cost >= walk(link.from, link.to) || !is_usable(grid, link)) continue;
      const Cost rest = link.cost + refined(link.to);
      if (rest < nearest.rest && rest < refined(link.from)) nearest = {link.from, rest};
    }
    if (nearest.rest == kNoCost) return;
    plain_ = false;
    if (shortcut_count_ < shortcuts_.size()) {
      shortcuts_[shortcut_count_++] = nearest;
    } else {
      ceiling_ = nearest.rest;
    }
  }
}

}  // namespace pf::rt
