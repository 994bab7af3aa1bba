// Reads the path out of a finished GridSearch.
#include "runtime/grid/search/grid_search.hpp"
#include "runtime/grid/waypoints.hpp"

namespace pf::rt {
namespace {

// Where the canonical path between two cells ends its first leg.
Cell bend_between(Moves moves, Cell from, Cell to) {
  if (moves == Moves::kFour) return {from.x, to.y};
  const int32_t steps = std::min(std::abs(to.x - from.x), std::abs(to.y - from.y));
  return {from.x + (to.x > from.x ? steps : -steps), from.y + (to.y > from.y ? steps : -steps)};
}

}  // namespace

Cost GridSearch::cost() const {
  return search_.path_cost([&](const SearchNode& tail, const SearchNode& head) {
    const Cell from = GridNote::of(tail).cell();
    const Cell to = GridNote::of(head).cell();
    if (GridNote::of(head).by_link) return cheapest_link(grid_, from, to)->cost;
    return grid_.terrain != nullptr ? grid_.step_cost(from, to)
                                    : open_length(grid_.moves, from, to);
  });
}

// Calls `visit(cell, id of the link that leads to it)` from the goal back to the start.
template <class Visit>
void GridSearch::walk_waypoints_back(Visit visit) const {
  Cell later{};  // Where the path walks to from the cell in hand, if `walks_on`.
  bool walks_on = false;
  const auto walk = [&](Cell from, Cell to) {
    if (same_cell(from, to)) return;
    if (!walks_on || !lies_between(from, to, later)) visit(to, kNoLink);
    later = to;
    walks_on = true;
  };
  search_.walk_back([&](const SearchNode& tail, const SearchNode& head) {
    const Cell to = GridNote::of(head).cell();
    const Cell from = GridNote::of(tail).cell();
    if (GridNote::of(head).by_link) {
      walks_on = false;
      return visit(to, cheapest_link(grid_, from, to)->id);
    }
    const Cell bend = bend_between(grid_.moves, from, to);
    walk(bend, to);
    walk(from, bend);
  });
  visit(GridNote::of(search_.nodes()[0]).cell(), kNoLink);
}

size_t GridSearch::waypoints(std::span<Cell> points) const {
  size_t count = 0;
  walk_waypoints_back([&](Cell cell, uint32_t) {
    if (count++ < points.size()) points[count - 1] = cell;
  });
  if (count <= points.size()) std::ranges::reverse(points.first(count));
  return count;
}

size_t GridSearch::link_uses(std::span<pf_link_use> uses) const {
  if (grid_.links.empty()) return 0;
  uint32_t points = 0;
  size_t count = 0;
  // Points are counted from the goal until their number is known.
  walk_waypoints_back([&](Cell, uint32_t link) {
    ++points;
    if (link != kNoLink && count++ < uses.size()) uses[count - 1] = {points, link};
  });
  if (count > uses.size()) return count;
  std::ranges::reverse(uses.first(count));
  for (pf_link_use& use : uses.first(count)) use.point = points - use.point;
  return count;
}

}  // namespace pf::rt
