#include "runtime/route/graph_router.hpp"

#include "runtime/hierarchy/guided_search.hpp"

namespace pf::rt {

bool GraphRouter::allocate(const RouterOptions& options, const Agent& agent) {
  graph_ = &agent.graph;
  agent_ = &agent;
  options_ = options;
  const uint32_t count = graph_->view.vertex_count();
  return index_.allocate(options, agent, count, false) &&
         (index_.vertices.capacity() > 0 ||
          index_.vertices.allocate(options.allocator,
                                   options.node_capacity == 0 ? count : options.node_capacity)) &&
         (!options.methods.meets(kOnlineMethods) ||
          search_.allocate(options.allocator, count, options.node_capacity));
}

pf_status GraphRouter::begin(pf_method method, Vertex start, Vertex goal) {
  method_ = options_.resolved(method);
  ends_ = {start, goal};
  if (kOnlineMethods.has(method_)) {
    search_.begin(
        graph_->view,
        {method_ == PF_ASTAR ? graph_->coordinates : Coordinates{}, options_.weight_of(method)},
        start, goal);
  }
  return PF_IN_PROGRESS;
}

Cost GraphRouter::find_by_hierarchy() {
  const Anchor source{ends_[kForward], 0};
  const Anchor target{ends_[kBackward], 0};
  if (method_ == PF_CH) return index_.hierarchy.find({&source, 1}, {&target, 1}, kNoCost);
  const auto estimate = [this](Side side, Vertex vertex) {
    return graph_->coordinates.estimate(vertex, ends_[opposite(side)]);
  };
  return index_.hierarchy.find_guided({&source, 1}, {&target, 1}, kNoCost, estimate);
}

pf_status GraphRouter::advance(uint64_t work_budget) {
  if (method_ == PF_LABELS) {
    index_.meeting = index_.labels.meet_vertices(ends_[kForward], ends_[kBackward]);
    cost_ = index_.meeting.cost;
  } else if (kHierarchyMethods.has(method_)) {
    cost_ = find_by_hierarchy();
  } else if (method_ == PF_TREES) {
    tree_route_ = agent_->trees->route(ends_[kForward], ends_[kBackward]);
    cost_ = tree_route_.cost;
  } else {
    const pf_status status = search_.advance(work_budget);
    if (status != PF_OK) return status;
    cost_ = search_.cost();
  }
  return cost_ == kNoCost ? PF_NO_PATH : PF_OK;
}

pf_status GraphRouter::trace(uint32_t /*flags*/, size_t /*wanted_points*/) {
  if (kIndexedMethods.has(method_)) return index_.unpack(method_) ? PF_OK : PF_DAMAGED;
  const std::span<Vertex> room(index_.vertices.data(), index_.vertices.capacity());
  const size_t count = method_ == PF_TREES ? agent_->trees->path(tree_route_, ends_[kForward],
                                                                 ends_[kBackward], room)
                                           : search_.path(room);
  if (count > room.size()) return PF_OUT_OF_NODES;
  index_.vertices.resize(count);
  return PF_OK;
}

size_t GraphRouter::write(uint32_t /*flags*/, std::span<pf_node> out) const {
  if (index_.vertices.size() <= out.size()) {
    std::ranges::transform(index_.vertices, out.begin(),
                           [first = graph_->first_node](Vertex vertex) { return vertex + first; });
  }
  return index_.vertices.size();
}

std::span<const HubCost> GraphRouter::hubs(pf_method index, Side side, Vertex place) {
  const Anchor anchor{place, 0};
  if (index == PF_LABELS) {
    index_.labels.list_vertex_hubs(side, place, index_.hubs);
  } else {
    index_.hierarchy.list_hubs(side, {&anchor, 1}, index_.hubs);
  }
  if (graph_->cost_scale > 1) {
    for (HubCost& hub : index_.hubs) hub.cost /= graph_->cost_scale;
  }
  return {index_.hubs.data(), index_.hubs.size()};
}

Effort GraphRouter::effort() const {
  if (kOnlineMethods.has(method_)) return Effort::of(search_);
  return kHierarchyMethods.has(method_) ? Effort::of(index_.hierarchy) : Effort{};
}

}  // namespace pf::rt
