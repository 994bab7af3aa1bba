#include "runtime/route/grid_router.hpp"

#include "runtime/api/world.hpp"
#include "runtime/grid/sight.hpp"
#include "runtime/route/baked_path.hpp"
#include "runtime/world/held_path.hpp"

namespace pf::rt {

bool GridRouter::allocate(const RouterOptions& options, const Agent& agent) {
  options_ = options;
  agent_ = &agent;
  world_ = options.world != nullptr ? &options.world->grid : nullptr;
  changes_ = world_ != nullptr ? &world_->agent(options.agent) : nullptr;
  grid_ = changes_ != nullptr ? &changes_->view() : &base();

  const pf_allocator& allocator = options.allocator;
  const MethodSet methods = options.methods;
  const size_t link_count = grid_->links.size();
  const ClusterLayout& layout = (changes_ != nullptr ? changes_->hpa() : agent.hpa).layout;
  if (!index_.allocate(options, agent) || !sweep_.allocate(allocator, grid_->width()) ||
      (methods.meets(kOnlineMethods) &&
       !search_.allocate(allocator, grid_->width(), grid_->height(), options.node_capacity)) ||
      (methods.has(PF_HPA) &&
       !hpa_.allocate(allocator, layout, link_count, options.node_capacity))) {
    return false;
  }
  if (methods.meets(kOnlineMethods) && options.node_capacity == 0 &&
      !flood_.emplace().allocate(allocator, grid_->width(), grid_->height(), link_count)) {
    return false;
  }
  size_t most_points = index_.most_points();
  if (world_ != nullptr || methods.meets(kOnlineMethods) || methods.meets({PF_HPA, PF_TREES})) {
    // A jump between two nodes may bend once.
    most_points =
        std::max(most_points, options.node_capacity == 0 ? grid_->cell_count()
                                                         : 2 * size_t{options.node_capacity});
  }
  return path_.allocate(allocator, most_points + 1, link_count);
}

pf_status GridRouter::begin(pf_method method, Cell start, Cell goal) {
  automatic_ = method == PF_AUTO;
  method_ = options_.resolved(method);
  start_ = start;
  goal_ = goal;
  planned_ = checked_ = false;
  lead_in_cost_ = 0;
  commit_count_ = world_ != nullptr ? world_->commit_count() : 0;
  const bool indexed = kIndexedMethods.has(method_);
  if (method_ == PF_HPA || (indexed && only_dearer())) return PF_IN_PROGRESS;
  if (method_ == PF_TREES) return edited() ? PF_STALE_INDEX : PF_IN_PROGRESS;
  if (!automatic_ && indexed) return PF_STALE_INDEX;
  if (!automatic_ && !supports(grid_method(method_), *grid_)) return PF_UNSUPPORTED_METHOD;
  begin_online();
  return PF_IN_PROGRESS;
}

void GridRouter::begin_online() {
  CustomEstimate estimate;
  if (automatic_) {
    method_ = supports(GridMethod::kJps, *grid_) ? PF_JPS : PF_ASTAR;
    // While the world only makes things dearer, baked costs are an almost perfect estimate.
    // Jump point search is faster without, as a label query costs more than the jumps it saves.
    if (method_ == PF_ASTAR && options_.automatic == PF_LABELS && changes_->only_dearer()) {
      estimate.context = this;
      estimate.cost_to_goal = [](void* context, Cell cell) {
        auto& self = *static_cast<GridRouter*>(context);
        const Cost cost = self.index_.find(PF_LABELS, cell, self.goal_);
        return cost == kNoCost ? cost : self.in_world_units(cost);
      };
    }
  }
  search_.begin(
      *grid_,
      {grid_method(method_), automatic_ ? 1 : options_.weight, options_.jump_limit, estimate},
      start_, goal_);
}

pf_status GridRouter::advance_index(uint64_t work_budget) {
  cost_ = index_.find(method_, start_, goal_);
  if (cost_ == kNoCost) return PF_NO_PATH;
  if (!edited()) return PF_OK;
  // A world that only makes things dearer has no better path than a baked one that it left alone.
  checked_ = baked_path_holds(index_, base(), *grid_, path_);
  if (checked_) {
    cost_ = in_world_units(cost_);
    return PF_OK;
  }
  if (!automatic_) return PF_STALE_INDEX;
  begin_online();
  return advance(work_budget);
}

pf_status GridRouter::advance_hpa(uint64_t work_budget) {
  const uint64_t before = planned_ ? hpa_.expanded() : 0;
  if (!planned_) {
    const pf_status status =
        hpa_.plan(*grid_, changes_ != nullptr ? changes_->hpa() : agent_->hpa, start_, goal_);
    if (status != PF_OK) return status;
    planned_ = true;
  }
  // A leg within one cluster expands no door, so each leg counts as a node too.
  pf_status status = hpa_.refine_leg();
  for (uint64_t legs = 1; status == PF_IN_PROGRESS && legs + hpa_.expanded() - before < work_budget;
       ++legs) {
    status = hpa_.refine_leg();
  }
  cost_ = hpa_.cost();
  return status;
}

pf_status GridRouter::advance(uint64_t work_budget) {
  if (kIndexedMethods.has(method_)) return advance_index(work_budget);
  if (method_ == PF_HPA) return advance_hpa(work_budget);
  if (method_ == PF_TREES) {
    tree_route_ = agent_->trees->route(base().open.rows, start_, goal_);
    cost_ = tree_route_.cost;
    return cost_ == kNoCost ? PF_NO_PATH : PF_OK;
  }
  const pf_status status = search_.advance(work_budget);
  if (status == PF_OK) cost_ = search_.cost();
  return status;
}

bool GridRouter::take_path(size_t wanted_points) {
  if (kIndexedMethods.has(method_)) return checked_ || index_.trace_to(path_, wanted_points);
  return path_.take([&](std::span<Cell> points, std::span<uint32_t> link_ids) {
    if (method_ == PF_TREES)
      return agent_->trees->waypoints(tree_route_, base().open.rows, start_, goal_, points);
    if (method_ != PF_HPA) return search_.waypoints(points, link_ids);
    const size_t count = hpa_.waypoints().size();
    std::copy_n(hpa_.waypoints().begin(), std::min(count, points.size()), points.begin());
    std::copy_n(hpa_.link_ids().begin(), std::min(count, link_ids.size()), link_ids.begin());
    return count;
  });
}

pf_status GridRouter::trace(uint32_t flags, size_t wanted_points) {
  const bool smooths = (flags & PF_SMOOTH) != 0 && grid_->terrain == nullptr;
  if (!take_path(smooths ? SIZE_MAX : wanted_points))
    return kIndexedMethods.has(method_) ? PF_DAMAGED : PF_OUT_OF_NODES;
  if (smooths) cost_ -= path_.smooth(*grid_);
  return lead_in_cost_ == 0 || path_.prepend(lead_in_) ? PF_OK : PF_OUT_OF_NODES;
}

Effort GridRouter::effort() const {
  if (kIndexedMethods.has(method_)) return index_.effort();
  if (method_ == PF_HPA) return Effort::of(hpa_);
  return method_ == PF_TREES ? Effort{} : Effort::of(search_);
}

// The walk out is charged as if over the terrain where it ends.
void GridRouter::lead_in_from(Point point) {
  lead_in_ = agent_->grid.to_cell(point);
  lead_in_cost_ =
      open_length(grid_->moves, lead_in_, start_) * grid_->length_factor(grid_->terrain_at(start_));
}

pf_status GridRouter::sight(Point from, Point to) const {
  std::array<Cell, 2> ends{};
  const pf_status status =
      first_fault(locate(from, PF_START_BLOCKED, ends[0]), locate(to, PF_GOAL_BLOCKED, ends[1]));
  if (status != PF_OK) return status;
  return in_sight(grid_->open, ends[0], ends[1]) ? PF_OK : PF_NO_PATH;
}

pf_status GridRouter::walkable(std::span<const Point> points) const {
  for (size_t next = 0; next < points.size(); ++next) {
    const std::array ends{agent_->grid.to_cell(points[next > 0 ? next - 1 : 0]),
                          agent_->grid.to_cell(points[next])};
    if (!is_walkable(*grid_, ends)) return PF_NO_PATH;
  }
  return PF_OK;
}

bool GridRouter::costs_more(Point from, Point to, double bound) const {
  const Cell start = agent_->grid.to_cell(from);
  const Cell goal = agent_->grid.to_cell(to);
  return grid_->links.empty() && grid_->contains(goal) &&
         grid_->least_walk(start, goal) > grid_->to_limit(bound);
}

bool GridRouter::flood(Cell start, double limit) {
  if (flood_)
    flood_->flood(*grid_, {&start, 1}, {.limit = grid_->to_limit(limit), .outward = true});
  return flood_.has_value();
}

double GridRouter::flooded(Cell place) const {
  const Cost cost = flood_->cost_at(place);
  return cost == kNoCost ? kInfinity : grid_->to_length(cost);
}

}  // namespace pf::rt
