#include "runtime/mesh/hpa/hpa_solver.hpp"

namespace pf::rt {
namespace {

bool is_short_trip(const PricedMesh& ground, MeshSpot start, MeshSpot goal) {
  const double spacings = ground.costs->weighted ? 8 : 16;
  return length(goal.at - start.at) < spacings * ground.spacing ||
         ground.mesh->whole_face(start.face) == ground.mesh->whole_face(goal.face);
}

// Where the best way from a point to `target`, which is on an edge, meets that edge, if walking
// along it costs only `share` as much. That is at the critical angle of Snell's law.
RealPoint turn_along(const MeshView& mesh, uint32_t edge, RealPoint from, RealPoint target,
                     double share) {
  const RealPoint tail = real(mesh.edges[edge].from);
  const RealPoint head = real(mesh.end_of(mesh.edges[edge]));
  const RealPoint along = unit(head - tail);
  const double lead = std::abs(cross(along, from - tail)) * share / std::sqrt(1 - share * share);
  const double foot = dot(from - target, along);
  return nearest_on_segment(tail, head, target + along * (foot - std::clamp(foot, -lead, lead)));
}

}  // namespace

bool MeshHpaSolver::allocate(MeshContext& context) {
  context_ = &context;
  const bool is_named = context.options().methods.has(PF_HPA);
  if (!is_named && !context.has_areas()) return true;
  const auto reserve_again = [](void* solver) {
    return static_cast<MeshHpaSolver*>(solver)->reserve_planner();
  };
  return direct_.allocate(context) && context.keep_room(follower_, *this) &&
         context.use_clusters(is_named, {reserve_again, this});
}

bool MeshHpaSolver::reserve(MeshRoom room) {
  const size_t portals = edge_room(context_->base(), room) + size_t{2} * room.links + 16;
  const auto has_room = [&](auto& search) {
    return search.reserve(allocator(), context_->base(), room);
  };
  return has_room(search_) && std::ranges::all_of(in_leaf_, has_room) &&
         corridor_.reserve(allocator(), portals) && context_->reserve_path(portals, room.links);
}

// Every tree of one mesh has the same shape, so one planner serves them all.
bool MeshHpaSolver::reserve_planner() {
  for (const MeshClusters* clusters : context_->clusters_in_use()) {
    if (clusters == nullptr || clusters->limits().in_cluster < planner_room_) continue;
    Planner larger;
    if (!larger.allocate(allocator(), clusters->tree(), clusters->limits())) return false;
    planner_ = std::move(larger);
    planner_room_ = clusters->limits().in_cluster + 1;
  }
  return true;
}

void MeshHpaSolver::begin(const Task<MeshPlace>& task) {
  SolverBase::begin(task);
  ground_ = context_->priced();
  clusters_ = context_->clusters();
  cost_ = kNoCost;
  effort_ = {};
  pair_ = 0;
  is_searching_ = false;
  const bool is_short = is_short_trip(ground_, task.start.spots.front(), task.goal.spots.front());
  is_direct_ = !ground_.costs->weighted && (is_short || clusters_ == nullptr || task.automatic);
  if (is_direct_) direct_.begin(task);
}

void MeshHpaSolver::begin_area(const MeshPlace& start, bool or_closest) {
  ground_ = context_->priced();
  is_direct_ = true;
  direct_.begin_area(start, or_closest);
}

void MeshHpaSolver::place_end(Side side, MeshSpot spot) {
  const MeshView& mesh = *ground_.mesh;
  const uint32_t whole = mesh.whole_face(spot.face);
  const Cluster leaf = clusters_->tree().cluster(clusters_->leaf_of(whole));
  const std::span<PlanCost> costs = planner_.place_end(side, clusters_->leaf_of(whole));
  const bool is_plain = is_plain_leaf(mesh, whole);
  const double weight = ground_.weight_of(spot.face);
  LeafSearch& search = in_leaf_[side];
  if (!is_plain) {
    search.flood(ground_, point_of(spot), side);
    effort_.expanded += search.expanded();
  }
  const auto cost_to = [&](FacePoint point) {
    return is_plain ? weight * length(point.at - real(spot.at)) : search.cost_to(point);
  };
  for (size_t at = 0; at < costs.size(); ++at) {
    const MeshEntrance entrance = clusters_->ids().find(mesh, whole, leaf.entrances[at].id);
    const auto [inside, edge, is_link] = entrance;
    double cost = cost_to(inside) + toll_at(mesh, entrance, side);
    // An end in dear ground may do better to make for the edge, and then walk along its far side.
    const bool is_on_edge = !is_link && inside.face != kNoFace;
    const double beyond = is_on_edge ? ground_.weight_of(mesh.edges[edge].beyond) : weight;
    if (beyond < weight) {
      const RealPoint turn = turn_along(mesh, edge, real(spot.at), inside.at, beyond / weight);
      cost = std::min(cost, cost_to({turn, inside.face}) + beyond * length(inside.at - turn));
    }
    costs[at] = plan_cost_of_steps(cost);
  }
}

// The ends' leaves were flooded when they were placed.
bool MeshHpaSolver::cross_leaf(size_t hop, FacePoint from, FacePoint to) {
  const MeshView& mesh = *ground_.mesh;
  const uint32_t whole = planner_.hops()[hop].leaf_number;
  if (to.face == kNoFace || mesh.whole_face(from.face) != whole ||
      mesh.whole_face(to.face) != whole)
    return false;
  if (is_plain_leaf(mesh, whole)) return true;
  if (hop + 1 == planner_.hops().size()) return in_leaf_[kBackward].add_portals(from, corridor_);
  if (hop > 0) {
    bool has_links = false;
    EntranceIds::for_each_link_end(mesh, whole, [&](Vertex /*end*/) { has_links = true; });
    if (!has_links && add_straight_portals(mesh, from, to, corridor_)) return true;
    in_leaf_[kForward].flood(ground_, from, kForward);
    effort_.expanded += in_leaf_[kForward].expanded();
  }
  return in_leaf_[kForward].add_portals(to, corridor_);
}

// False if the plan cannot be followed, as when two entrances share an id.
bool MeshHpaSolver::follow_plan(MeshSpot start, MeshSpot goal) {
  const MeshView& mesh = *ground_.mesh;
  const std::span<const Hop> hops = planner_.hops();
  FacePoint at = point_of(start);
  for (size_t hop = 0; hop + 1 < hops.size(); ++hop) {
    const MeshEntrance exit = clusters_->ids().find(mesh, hops[hop].leaf_number, hops[hop].exit);
    if (!cross_leaf(hop, at, exit.inside)) return false;
    at = exit.inside;
    const bool turns_back = hops[hop + 1].leaf_number == hops[hop].leaf_number;
    if (turns_back && exit.is_link) continue;
    corridor_.add({exit.edge, rounded(at.at), exit.is_link});
    if (exit.is_link) {
      at = point_of(mesh.spot_of(mesh.other_end(exit.edge)));
    } else if (turns_back) {
      // An end's cost may rest on a walk along the far side.
      corridor_.add({mesh.edges[exit.edge].twin, rounded(at.at)});
    } else {
      at.face = mesh.edges[exit.edge].beyond;
    }
  }
  return cross_leaf(hops.size() - 1, at, point_of(goal));
}

pf_status MeshHpaSolver::plan(MeshSpot start, MeshSpot goal) {
  const MeshView& mesh = *ground_.mesh;
  if (clusters_ == nullptr || is_short_trip(ground_, start, goal)) {
    return PF_IN_PROGRESS;
  }
  planner_.use(clusters_->tree());
  place_end(kForward, start);
  place_end(kBackward, goal);
  bounds_.aim(mesh, goal, kForward, ground_.costs->least);
  const auto heuristic = [](const void* context, uint32_t id) {
    const auto& solver = *static_cast<const MeshHpaSolver*>(context);
    if (EntranceIds::is_link(id)) return PlanCost{0};
    return plan_cost_of_steps(solver.bounds_.from(solver.clusters_->ids().point_of(id)));
  };
  const pf_status status = planner_.plan(kNoWay, {heuristic, this});
  count(Effort::of(planner_));
  if (status == PF_NO_PATH && !context_->connects(ends_[kForward], ends_[kBackward])) return status;
  return status == PF_OK && follow_plan(start, goal) ? PF_OK : PF_IN_PROGRESS;
}

// On PF_OK the corridor is filled.
pf_status MeshHpaSolver::advance_pair(MeshSpot start, MeshSpot goal, uint64_t& work_budget) {
  if (!is_searching_) {
    corridor_.begin(ground_);
    if (const pf_status status = plan(start, goal); status != PF_IN_PROGRESS) return status;
    corridor_.begin(ground_);
    search_.begin(ground_, point_of(start), point_of(goal));
  }
  const uint64_t before = search_.expanded();
  const pf_status status = search_.advance(work_budget);
  work_budget -= search_.expanded() - before;
  is_searching_ = status == PF_IN_PROGRESS;
  if (!is_searching_) count(Effort::of(search_));
  if (status == PF_OK) search_.add_portals(corridor_);
  return status;
}

pf_status MeshHpaSolver::advance(uint64_t work_budget) {
  if (is_direct_) {
    PricedSearch priced(ground_, search_, corridor_);
    const pf_status status = ground_.costs->weighted ? direct_.advance_to_area(priced, work_budget)
                                                     : direct_.advance(work_budget);
    cost_ = direct_.cost();
    return status;
  }
  const SpotPairs pairs{ends_};
  for (; pair_ < pairs.count(); ++pair_) {
    if (!pairs.on_one_island(*ground_.mesh, pair_)) continue;
    const MeshPathEnd start = pairs.start(pair_);
    const MeshPathEnd goal = pairs.goal(pair_);
    const pf_status status = advance_pair(start.spot, goal.spot, work_budget);
    if (status == PF_NO_PATH) continue;
    if (status != PF_OK) return status;
    const Cost cost = corridor_.pull_tight(start.spot, goal.spot, context_->path.stops());
    if (cost == kNoCost) return PF_OUT_OF_NODES;
    if (cost < cost_) context_->path.trace(*ground_.mesh, start, goal);
    cost_ = std::min(cost_, cost);
  }
  return found(cost_);
}

}  // namespace pf::rt
