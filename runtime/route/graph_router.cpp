#include "runtime/route/graph_router.hpp"

namespace pf::rt {

bool GraphRouter::allocate(const RouterOptions& options, const Agent& agent) {
  graph_ = &agent.graph;
  weight_ = options.weight;
  const uint32_t count = graph_->view.vertex_count();
  return index_.allocate(options, agent, count) &&
         (!options.methods.meets(kOnlineMethods) ||
          search_.allocate(options.allocator, count, options.node_capacity));
}

pf_status GraphRouter::begin(pf_method method, Vertex start, Vertex goal) {
  method_ = method;
  ends_ = {start, goal};
  if (kOnlineMethods.has(method)) {
    search_.begin(graph_->view, {method == PF_ASTAR ? graph_->coordinates : Coordinates{}, weight_},
                  start, goal);
  }
  return PF_IN_PROGRESS;
}

Cost GraphRouter::find_by_hierarchy() {
  const Anchor source{ends_[kForward], 0};
  const Anchor target{ends_[kBackward], 0};
  if (method_ == PF_CH) return index_.hierarchy.find({&source, 1}, {&target, 1}, kNoCost);
  const auto estimate = [](const void* context, Side side, Vertex vertex) {
    const auto& self = *static_cast<const GraphRouter*>(context);
    return self.graph_->coordinates.estimate(vertex, self.ends_[opposite(side)]);
  };
  return index_.hierarchy.find_guided({&source, 1}, {&target, 1}, kNoCost, {estimate, this});
}

pf_status GraphRouter::advance(uint64_t work_budget) {
  if (method_ == PF_LABELS) {
    index_.meeting = index_.labels.meet_vertices(ends_[kForward], ends_[kBackward]);
    cost_ = index_.meeting.cost;
  } else if (kHierarchyMethods.has(method_)) {
    cost_ = find_by_hierarchy();
  } else {
    const pf_status status = search_.advance(work_budget);
    if (status != PF_OK) return status;
    cost_ = search_.cost();
  }
  return cost_ == kNoCost ? PF_NO_PATH : PF_OK;
}

pf_status GraphRouter::trace(uint32_t /*flags*/) {
  return !kIndexedMethods.has(method_) || index_.unpack(method_) ? PF_OK : PF_DAMAGED;
}

size_t GraphRouter::write(uint32_t /*flags*/, std::span<pf_node> out) const {
  const bool indexed = kIndexedMethods.has(method_);
  const size_t count = indexed ? index_.vertices.size() : search_.path(out);
  if (count > out.size()) return count;
  const Vertex* vertices = indexed ? index_.vertices.data() : out.data();
  std::transform(vertices, vertices + count, out.begin(),
                 [first = graph_->first_node](Vertex vertex) { return vertex + first; });
  return count;
}

Effort GraphRouter::effort() const {
  if (kOnlineMethods.has(method_)) return Effort::of(search_);
  return kHierarchyMethods.has(method_) ? Effort::of(index_.hierarchy) : Effort{};
}

}  // namespace pf::rt
