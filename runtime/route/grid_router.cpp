#include "runtime/route/grid_router.hpp"

namespace pf::rt {

bool GridRouter::allocate(const RouterOptions& options, const Agent& agent) {
  options_ = options;
  agent_ = &agent;
  grid_ = &agent.grid.view;
  if (!index_.allocate(options, agent)) return false;
  size_t most_points = index_.most_points();
  if (options.methods.meets(kOnlineMethods)) {
    if (!search_.allocate(options.allocator, grid_->width(), grid_->height(),
                          options.node_capacity))
      return false;
    // A jump between two nodes may bend once.
    most_points =
        std::max(most_points, options.node_capacity == 0 ? grid_->cell_count()
                                                         : 2 * size_t{options.node_capacity});
  }
  return path_.allocate(options.allocator, most_points, grid_->links.size());
}

pf_status GridRouter::begin(pf_method method, Cell start, Cell goal) {
  method_ = method;
  start_ = start;
  goal_ = goal;
  if (kOnlineMethods.has(method))
    search_.begin(*grid_, {grid_method(method), options_.weight, options_.jump_limit}, start, goal);
  return PF_IN_PROGRESS;
}

pf_status GridRouter::advance(uint64_t work_budget) {
  if (kIndexedMethods.has(method_)) {
    cost_ = index_.find(method_, start_, goal_);
    return cost_ == kNoCost ? PF_NO_PATH : PF_OK;
  }
  const pf_status status = search_.advance(work_budget);
  if (status == PF_OK) cost_ = search_.cost();
  return status;
}

pf_status GridRouter::trace(uint32_t flags) {
  if (kIndexedMethods.has(method_)) {
    if (!index_.trace(path_)) return PF_DAMAGED;
  } else if (!path_.take(
                 [&](auto points, auto link_ids) { return search_.waypoints(points, link_ids); })) {
    return PF_OUT_OF_NODES;
  }
  if ((flags & PF_SMOOTH) != 0 && grid_->terrain == nullptr) cost_ -= path_.smooth(*grid_);
  return PF_OK;
}

Effort GridRouter::effort() const {
  return kIndexedMethods.has(method_) ? index_.effort() : Effort::of(search_);
}

}  // namespace pf::rt
