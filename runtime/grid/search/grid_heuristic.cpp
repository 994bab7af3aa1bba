#include "runtime/grid/search/grid_heuristic.hpp"

#include "runtime/grid/links.hpp"

namespace pf::rt {

GridHeuristic::GridHeuristic(const GridView& grid, Side side, Cell goal, Cost factor)
    : goal_(goal),
      straight_(kStraight * factor),
      diagonal_saving_((2 * kStraight - grid.corner_length()) * factor) {
  if (is_staggered(grid.moves) && grid.links.empty()) {
    stagger_ = grid.moves;
    plain_ = false;
  }
  allow_for_links(grid, side);
}

Cost GridHeuristic::by_links(const Rectangle& cells) const {
  Cost least = ceiling_;
  for (const auto& [from, rest] : std::span(shortcuts_).first(shortcut_count_)) {
    least = std::min(least, walk(cells.nearest_to(from), from) + rest);
  }
  return least;
}

Cost GridHeuristic::refined(Cell cell) const {
  if (custom_.cost_to_goal != nullptr) return custom_.cost_to_goal(custom_.context, cell);
  if (is_staggered(stagger_)) return step_count(stagger_, cell, goal_) * straight_;
  return std::min(walk(cell, goal_), by_links(Rectangle::between(cell, cell)));
}

// Mends the links across which the estimate falls by more than they cost, nearest the goal first.
void GridHeuristic::allow_for_links(const GridView& grid, Side side) {
  while (ceiling_ == kNoCost) {
    Shortcut nearest{{}, kNoCost};
    for (const GridLink& link : grid.links) {
      if (link.cost >= walk(link.from, link.to) || !is_usable(grid, link)) continue;
      const Cell from = end_of(link, side);
      const Cost rest = link.cost + refined(end_of(link, opposite(side)));
      if (rest < nearest.rest && rest < refined(from)) nearest = {from, rest};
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
