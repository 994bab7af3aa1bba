#include "runtime/grid/hpa/hpa_search.hpp"

#include "runtime/grid/links.hpp"
#include "runtime/grid/sight.hpp"
#include "runtime/grid/steps.hpp"

namespace pf::rt {
namespace {

// Doors add a few steps to any path, which would show on a short trip. So cells are searched on the
// shortest trips, and on near ones unless the plan is plainly good.
constexpr int32_t kExactSteps = 32;
constexpr int32_t kNearSteps = 160;
// How far that search may stray from the rectangle between the ends, and how much it may cover.
constexpr int32_t kMostSpare = 24;
constexpr size_t kMostNearCells = 12288;

Cost segment_cost(const GridView& grid, Cell from, Cell to) {
  if (grid.terrain == nullptr) return open_length(grid.moves, from, to);
  const StepLine line(grid.moves, from, to);
  Cost total = 0;
  for (size_t step = 0; step < line.count; ++step) {
    total += grid.step_cost(line.at(step), line.at(step + 1));
  }
  return total;
}

// Holds every walk of up to `cost` fine units between opposite corners of `ends`.
Rectangle cells_within(const GridView& grid, const Rectangle& ends, Cost cost) {
  const Cost most_steps = cost / (kStraight * 2 * grid.least_terrain) + 1;
  const auto reach = static_cast<int32_t>(std::min<Cost>(most_steps, Cost{4} * kMaxGridSide));
  // A step along adds at least 0.4 to a walk that also goes across.
  const auto spare = [&](int32_t across, int32_t along) {
    return std::max((reach - (across - 1) - (along - 1) * 2 / 5) / 2, 0);
  };
  return ends.grown(spare(ends.width(), ends.height()), spare(ends.height(), ends.width()));
}

}  // namespace

bool HpaSearch::allocate(const pf_allocator& allocator, const ClusterLayout& layout,
                         size_t link_count, size_t node_capacity) {
  const Rectangle& map = layout.map();
  const size_t shared_cells = static_cast<size_t>(layout.places(0).right) * map.height() +
                              static_cast<size_t>(layout.places(0).bottom) * map.width();
  const size_t most_doors = std::min(shared_cells + 2 * link_count + 2, map.area());
  const size_t doors = node_capacity != 0 ? std::min(node_capacity, most_doors) : most_doors;
  const size_t points = node_capacity != 0 ? node_capacity : map.area() + most_doors;
  const int32_t pair_side = 2 * layout.size() + 1;
  const WindowLimit window{std::max(pair_side, kNearSteps + 2 * kMostSpare),
                           std::max(static_cast<size_t>(pair_side) * pair_side, kMostNearCells)};
  // A detour to a door stays within the gaps between those of the top level.
  const int32_t detour = std::max(layout.size(), layout.size() << layout.levels() >> 3);
  return doors_.allocate(allocator, layout, doors) && hops_.allocate(allocator, 2 * doors) &&
         refiner_.allocate(allocator, window, points, detour);
}

pf_status HpaSearch::find_path(const GridView& grid, const HpaView& hpa, Cell start, Cell goal) {
  plan(grid, hpa, start, goal);
  while (status_ == PF_IN_PROGRESS) refine_leg();
  return status_;
}

pf_status HpaSearch::plan(const GridView& grid, const HpaView& hpa, Cell start, Cell goal) {
  grid_ = grid;
  hpa_ = hpa;
  doors_.attach(grid_, hpa_);
  refiner_.begin(grid_, start);
  hops_.clear();
  hops_allowed_ = kMostHpaLevels * (grid.cell_count() + 2 * grid.links.size());

  if (walks_straight_to(goal) &&
      GridHeuristic(grid, goal)(start) == open_length(grid.moves, start, goal)) {
    refiner_.go_straight(goal);
  } else {
    status_ = doors_.cross_map(start, goal, hops_);
    if (status_ != PF_OK) return status_;
    search_cells_if_near(goal);
  }
  status_ = PF_IN_PROGRESS;
  return PF_OK;
}

bool HpaSearch::walks_straight_to(Cell cell) const {
  return grid_.terrain == nullptr && in_sight(grid_.open, refiner_.reached(), cell);
}

// About how many steps the plan takes.
Cost HpaSearch::planned_steps() const {
  if (grid_.terrain == nullptr) return doors_.cost() / kFineStraight;
  Cost length = 0;
  for (size_t hop = 0; hop < hops_.size(); ++hop) {
    const Cell from = hop + 1 < hops_.size() ? hops_[hop + 1].to : refiner_.reached();
    length += open_length(grid_.moves, from, hops_[hop].to);
  }
  return length / kStraight;
}

// Searches the cells that a walk could visit for less than the plan costs.
void HpaSearch::search_cells_if_near(Cell goal) {
  const Rectangle ends = Rectangle::between(refiner_.reached(), goal);
  const Cost steps = planned_steps();
  if (steps > kNearSteps || std::max(ends.width(), ends.height()) > kNearSteps) return;
  const Cost planned = doors_.cost();
  const Cost least = GridHeuristic(grid_, goal)(refiner_.reached()) * fine_per_unit(grid_);
  if (steps > kExactSteps && planned <= least + least / 16) return;

  const Rectangle window = cells_within(grid_, ends, planned)
                               .clipped_to(ends.grown(kMostSpare, kMostSpare))
                               .clipped_to(hpa_.layout.map());
  // On a uniform grid, tightening mends most of what a larger search would.
  if (window.area() > (grid_.terrain != nullptr ? kMostNearCells : kMostNearCells / 2)) return;
  // Packed costs round down, so a plan seems a little cheaper than it is.
  if (refiner_.try_within(window, goal, planned + planned / 256)) hops_.clear();
}

pf_status HpaSearch::refine_leg() {
  const size_t given = waypoints().size();
  while (status_ == PF_IN_PROGRESS && waypoints().size() == given) {
    if (hops_.empty()) {
      refiner_.finish();
      status_ = refiner_.status();
    } else {
      const pf_status refined = hops_allowed_-- != 0 ? refine(hops_.pop()) : PF_DAMAGED;
      if (refined != PF_OK) status_ = refined;
    }
  }
  return status_;
}

// Tightening cannot undo the detour to a door across terrain, or among scattered walls. Many doors
// are the sign of those.
bool HpaSearch::needs_wider_search(ClusterId id) const {
  if (grid_.terrain != nullptr) return true;
  const size_t usual_doors = static_cast<size_t>(hpa_.layout.size()) / 2 + 6;
  return hpa_.cluster(id).door_count() > usual_doors;
}

pf_status HpaSearch::refine(const Hop& hop) {
  if (hop.link != nullptr) {
    refiner_.go_by_link(*hop.link);
  } else if (hop.cluster.level == 0 && needs_wider_search(hop.cluster)) {
    refiner_.go_loosely_within(hpa_.layout.cells(hop.cluster), hop.to);
  } else if (walks_straight_to(hop.to)) {
    refiner_.go_straight(hop.to);
  } else if (hop.cluster.level == 0) {
    const Rectangle ends = Rectangle::between(refiner_.reached(), hop.to);
    refiner_.go_within(
        cells_within(grid_, ends, at_most(hop.cost)).clipped_to(hpa_.layout.cells(hop.cluster)),
        hop.to);
  } else {
    const pf_status crossed = doors_.cross_cluster(refiner_.reached(), hop, hops_);
    return crossed == PF_NO_PATH ? PF_DAMAGED : crossed;
  }
  return refiner_.status();
}

Cost HpaSearch::cost() const {
  const std::span<const Cell> points = waypoints();
  Cost total = 0;
  for (size_t index = 1; index < points.size(); ++index) {
    const Cell from = points[index - 1];
    const Cell to = points[index];
    total += link_ids()[index] != kNoLink ? cheapest_link(grid_, from, to)->cost
                                          : segment_cost(grid_, from, to);
  }
  return total;
}

}  // namespace pf::rt
