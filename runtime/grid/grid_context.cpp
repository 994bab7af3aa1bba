#include "runtime/grid/grid_context.hpp"

#include "runtime/grid/blocks/block_astar.hpp"
#include "runtime/grid/held_path.hpp"

namespace pf::rt {

bool GridContext::allocate(const QueryOptions& options) {
  options_ = options;
  // So that no search has to wait for the count.
  if (!has_world() && !agent_->labels && !agent_->ch && options.methods.has(PF_AUTO))
    agent_->suits_jumps();
  return sweep.allocate(options.allocator, grid_->width()) && (!has_world() || reserve_blocks());
}

// Cells that are side by side are never cheaper to join by a detour, so a best path has at most two
// neighbours of each of its cells, and can fill no more than two thirds of a grid. Thin walls
// undo that, and a world may gain one at any time.
bool GridContext::reserve_best_path() {
  const bool detours = !grid_->links.empty() || grid_->step_masks != nullptr || has_world();
  const size_t most = grid_->cell_count() * 2 / 3 + grid_->width() + grid_->height();
  return reserve_path(std::min(searched_path_points(), detours ? SIZE_MAX : most));
}

// A line takes about as much memory as two of the nodes of A*.
BlockSearch::Capacity GridContext::block_capacity() const {
  return {.lines = options_.node_capacity == 0 ? SIZE_MAX : options_.node_capacity / 2 + 4};
}

bool GridContext::reserve_blocks() {
  return blocks.allocated() || blocks.allocate(options_.allocator, *grid_,
                                               {grid_->width(), grid_->height()}, block_capacity());
}

bool GridContext::suits(pf_method method) const {
  if (!traits_of(method).jumps) return true;
  if (grid_->step_masks != nullptr || has_layer()) return false;
  if (!has_world()) return agent_->suits_jumps();
  // With more cells of terrain than this, too many paths would meet one.
  const auto most_costed = static_cast<int32_t>(grid_->cell_count() / 1024) + FewCells::kMost;
  return overlay().clutter().suits_jumps() &&
         (grid_->terrain == nullptr || (grid_->links.empty() && overlay().cheap().cells() &&
                                        overlay().costed_count() <= most_costed));
}

// The walk out is charged as if over the terrain where it ends.
double GridContext::length_from(Point point, Place start, Cost cost) const {
  const Cost length = open_length(grid_->moves, agent_->grid.to_cell(point), start);
  const Cost factor = has_layer() ? 2 * blocks.pricing().terrain_at(*grid_, start)
                                  : grid_->length_factor(grid_->terrain_at(start));
  return to_length(cost + length * factor);
}

bool GridContext::is_walkable(std::span<const Point> points) const {
  for (size_t next = 0; next < points.size(); ++next) {
    const std::array ends{agent_->grid.to_cell(points[next > 0 ? next - 1 : 0]),
                          agent_->grid.to_cell(points[next])};
    if (!rt::is_walkable(*grid_, ends)) return false;
    if (!has_layer()) continue;
    if (blocks.pricing().layer.closes(ends[1]) ||
        (walk_cost(*grid_, ends[0], ends[1], blocks.pricing()) == kNoCost &&
         cheapest_link(*grid_, ends[0], ends[1]) == nullptr))
      return false;
  }
  return true;
}

bool GridContext::costs_more(Point from, Point to, double bound) const {
  const Cell start = agent_->grid.to_cell(from);
  const Cell goal = agent_->grid.to_cell(to);
  return grid_->contains(start) && grid_->contains(goal) &&
         links_cannot_help(*grid_, start, goal) &&
         grid_->least_walk(start, goal) > grid_->to_limit(bound);
}

bool GridContext::unchanged_since(uint64_t commit_count) const {
  bool changed = false;
  return for_each_change_since(commit_count, [&](const Rectangle&) { changed = true; }) && !changed;
}

GoalArea::Agent GridContext::area_agent() const {
  const GridView* ground = has_world()        ? &changes_->ground().view()
                           : agent_->size > 1 ? &agent_->ground
                                              : grid_;
  return {&agent_->grid, grid_, ground, static_cast<int32_t>(agent_->size)};
}

bool GridContext::assign_nearest(Cell start, Point goal) {
  const Cell cell = agent_->grid.to_cell(goal);
  if (!grid_->contains(cell)) return false;
  // Further out, the search itself finds the nearest place, and that can be done in slices.
  constexpr double kLongestLook = 24;
  double least_gap = kLongestLook * kLongestLook;
  scan_near(goal, &start, least_gap, [&](Cell place, double gap) {
    if (reach(start, place) == Reach::kNo) return false;
    least_gap = gap;
    return true;
  });
  area.assign_nearest(area_agent(), cell, least_gap);
  return true;
}

// A search that finds nothing covers all that it can reach, so a small area is worth a look first.
bool GridContext::may_reach_area(Cell start) const {
  constexpr size_t kMostCells = 4096;
  const Rectangle& cells = area.bounds();
  if (cells.empty() || cells.area() > kMostCells) return !cells.empty();
  for (Cell cell{cells.left, cells.top}; cell.y <= cells.bottom; ++cell.y) {
    for (cell.x = cells.left; cell.x <= cells.right; ++cell.x) {
      if (grid_->open.test(cell) && area.target_at(cell) && reach(start, cell) != Reach::kNo)
        return true;
    }
  }
  return false;
}

bool GridContext::flood(Cell start) {
  blocks.begin(kForward);
  blocks.seed(start);
  return advance_until(blocks, kNoCost, kWholeSearch, [](BlockId) {}) != PF_OUT_OF_NODES;
}

double GridContext::flooded(Cell place) {
  const Cost cost = blocks.cost_at(place);
  return cost == kNoCost ? kInfinity : to_length(cost);
}

}  // namespace pf::rt
