#include "runtime/mesh/index_search.hpp"

#include "runtime/mesh/sight.hpp"

namespace pf::rt {
namespace {

// Never above the cost of a path between the two.
Cost least_cost(const MeshView& mesh, MeshPoint from, MeshPoint to) {
  if (!mesh.links.empty()) return 0;
  return static_cast<Cost>(static_cast<int64_t>(length(to - from) * kCostPerStep));
}

}  // namespace

bool MeshIndexSearch::allocate(const pf_allocator& allocator, const BakedMesh& mesh,
                               MeshMethod method) {
  mesh_ = &mesh;
  if (!corners_.allocate(allocator, mesh.merged.corners.size() + 1)) return false;
  if (method == MeshMethod::kLabels) return labels_.allocate(allocator, mesh.labels);
  return connector_.allocate(allocator, mesh.merged) &&
         hierarchy_.allocate(allocator, mesh.hierarchy, method == MeshMethod::kGuidedHierarchy);
}

Cost MeshIndexSearch::find(MeshMethod method, MeshSpot start, MeshSpot goal) {
  const MeshView& mesh = mesh_->merged;
  found_ = Found::kInSight;
  const Cost direct = in_sight(mesh, start, goal) ? walk_cost(start.at, goal.at) : kNoCost;
  if (direct != kNoCost && mesh.links.empty()) return direct;

  Cost cost = kNoCost;
  if (method == MeshMethod::kLabels) {
    meeting_ = labels_.meet(MeshLabelEnd(mesh_->regions, start), MeshLabelEnd(mesh_->regions, goal),
                            least_cost(mesh, start.at, goal.at));
    cost = meeting_.cost;
  } else {
    cost = search_hierarchy(method == MeshMethod::kGuidedHierarchy, start, goal, direct);
  }
  if (cost >= direct) return direct;
  found_ = method == MeshMethod::kLabels ? Found::kByLabels : Found::kByHierarchy;
  return cost;
}

Cost MeshIndexSearch::search_hierarchy(bool guided, MeshSpot start, MeshSpot goal, Cost bound) {
  const auto sources = connector_.anchors(kForward, start, goal.face);
  const auto targets = connector_.anchors(kBackward, goal, start.face);
  if (!guided) return hierarchy_.find(sources, targets, bound);
  struct Trip {
    const MeshView& mesh;
    MeshPoint other_end[2];
  };
  const Trip trip{mesh_->merged, {goal.at, start.at}};
  const auto estimate = [](const void* context, Side side, Vertex vertex) {
    const Trip& own = *static_cast<const Trip*>(context);
    return least_cost(own.mesh, own.mesh.corners[vertex].at, own.other_end[side]);
  };
  return hierarchy_.find_guided(sources, targets, bound, {estimate, &trip});
}

// The graph has one arc between a link's ends, which is the walk if that is cheaper.
bool MeshIndexSearch::is_jump(Vertex from, Vertex to) const {
  const MeshView& mesh = mesh_->merged;
  if (!mesh.is_link_end(from) || mesh.other_end(from) != to || !mesh.can_jump_from(from)) {
    return false;
  }
  return mesh.links[mesh.link_at(from)].cost <
             walk_cost(mesh.corners[from].at, mesh.corners[to].at) ||
         !in_sight(mesh, mesh.spot_of(from), mesh.spot_of(to));
}

bool MeshIndexSearch::read_stops(List<MeshStop>& stops) {
  stops.clear();
  if (found_ == Found::kInSight) return true;
  if (found_ == Found::kByLabels ? !labels_.unpack(meeting_, corners_)
                                 : !hierarchy_.unpack(corners_)) {
    return false;
  }
  Vertex before = kNoVertex;
  for (const Vertex corner : corners_) {
    stops.push({mesh_->merged.corners[corner].at, corner, is_jump(before, corner)});
    before = corner;
  }
  return true;
}

void MeshIndexSearch::list_hubs(MeshMethod method, Side side, MeshSpot spot, List<HubCost>& hubs) {
  if (method == MeshMethod::kLabels) {
    labels_.list_hubs(side, MeshLabelEnd(mesh_->regions, spot), hubs);
  } else {
    hierarchy_.list_hubs(side, connector_.anchors(side, spot, kNoFace), hubs);
  }
}

}  // namespace pf::rt
