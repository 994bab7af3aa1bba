#include "runtime/mesh/mesh_index.hpp"

#include "runtime/hierarchy/guided_search.hpp"
#include "runtime/mesh/sight.hpp"

namespace pf::rt {
namespace {

// Never above the cost of a path between the two.
Cost least_cost(const MeshView& mesh, MeshPoint from, MeshPoint to) {
  if (!mesh.links.empty()) return 0;
  return static_cast<Cost>(static_cast<int64_t>(length(to - from) * kCostPerStep));
}

}  // namespace

bool MeshIndex::allocate(const RouterOptions& options, const Agent& agent, const BakedMesh& mesh) {
  mesh_ = &mesh;
  return search_.allocate(options, agent, mesh.merged.corners.size(), mesh.merged.links.empty()) &&
         hubs_.allocate(options.allocator, MeshSpots::kMost * search_.hubs.capacity()) &&
         (!options.methods.meets(kHierarchyMethods) ||
          connector_.allocate(options.allocator, mesh.merged));
}

Cost MeshIndex::find(pf_method method, MeshSpot start, MeshSpot goal) {
  const MeshView& mesh = mesh_->merged;
  if (method == PF_LABELS) {
    search_.labels.expect(kForward, mesh_->regions.region_of(start));
    search_.labels.expect(kBackward, mesh_->regions.region_of(goal));
  }
  found_by_ = PF_AUTO;
  const Cost direct = in_sight(mesh, start, goal) ? walk_cost(start.at, goal.at) : kNoCost;
  if (direct != kNoCost && mesh.links.empty()) return direct;

  Cost cost = kNoCost;
  if (method == PF_LABELS) {
    search_.meeting =
        search_.labels.meet(MeshLabelEnd(mesh_->regions, start), MeshLabelEnd(mesh_->regions, goal),
                            least_cost(mesh, start.at, goal.at));
    cost = search_.meeting.cost;
  } else {
    cost = search_hierarchy(method, start, goal, direct);
  }
  if (cost < direct) found_by_ = method;
  return std::min(cost, direct);
}

Cost MeshIndex::search_hierarchy(pf_method method, MeshSpot start, MeshSpot goal, Cost bound) {
  const auto sources = connector_.anchors(kForward, start, goal.face);
  const auto targets = connector_.anchors(kBackward, goal, start.face);
  if (!search_.guided.has(method)) return search_.hierarchy.find(sources, targets, bound);
  const MeshView& mesh = mesh_->merged;
  const std::array other_end{goal.at, start.at};
  return search_.hierarchy.find_guided(sources, targets, bound, [&](Side side, Vertex vertex) {
    return least_cost(mesh, mesh.corners[vertex].at, other_end[side]);
  });
}

// The graph has one arc between a link's ends, which is the walk if that is cheaper.
bool MeshIndex::is_jump(Vertex from, Vertex to) const {
  const MeshView& mesh = mesh_->merged;
  if (!mesh.is_link_end(from) || mesh.other_end(from) != to || !mesh.can_jump_from(from)) {
    return false;
  }
  return mesh.links[mesh.link_at(from)].cost <
             walk_cost(mesh.corners[from].at, mesh.corners[to].at) ||
         !in_sight(mesh, mesh.spot_of(from), mesh.spot_of(to));
}

bool MeshIndex::read_stops(List<MeshStop>& stops) {
  stops.clear();
  if (found_by_ == PF_AUTO) return true;
  if (!search_.unpack(found_by_)) return false;
  Vertex before = kNoVertex;
  for (const Vertex corner : search_.vertices) {
    stops.push({mesh_->merged.corners[corner].at, corner, is_jump(before, corner)});
    before = corner;
  }
  return true;
}

std::span<const HubCost> MeshIndex::hubs(pf_method index, Side side, const MeshSpots& spots) {
  hubs_.clear();
  for (const MeshSpot& spot : spots) {
    if (index == PF_LABELS) {
      search_.labels.list_hubs(side, MeshLabelEnd(mesh_->regions, spot), search_.hubs);
    } else {
      search_.hierarchy.list_hubs(side, connector_.anchors(side, spot, kNoFace), search_.hubs);
    }
    for (const HubCost& hub : search_.hubs) hubs_.push(hub);
  }
  return {hubs_.data(), hubs_.size()};
}

}  // namespace pf::rt
