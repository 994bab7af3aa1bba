#include "runtime/mesh/hpa/hpa_solver.hpp"

namespace pf::rt {
namespace {

bool is_short_trip(const PricedMesh& ground, MeshPoint start, MeshPoint goal) {
  return length(goal - start) < (ground.costs->weighted ? 16 : 4) * ground.spacing;
}

FacePoint point_of(MeshSpot spot) { return {real(spot.at), spot.face}; }

}  // namespace

bool MeshHpaSolver::allocate(MeshContext& context) {
  context_ = &context;
  const bool is_named = context.options().methods.has(PF_HPA);
  if (!is_named && !context.has_areas()) return true;
  const auto reserve_again = [](void* solver) {
    return static_cast<MeshHpaSolver*>(solver)->reserve_planner();
  };
  return exact_.allocate(context) && context.keep_room(follower_, *this) &&
         context.use_clusters(is_named, {reserve_again, this});
}

bool MeshHpaSolver::reserve(MeshRoom room) {
  const size_t portals =
      SampleSearch::edge_room(context_->base(), room) + size_t{2} * room.links + 16;
  return search_.reserve(allocator(), context_->base(), room) &&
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
  const bool is_short =
      is_short_trip(ground_, task.start.spots.front().at, task.goal.spots.front().at);
  is_exact_ = !ground_.costs->weighted && (is_short || clusters_ == nullptr || task.automatic);
  if (is_exact_) exact_.begin(task);
}

void MeshHpaSolver::place_end(Side side, MeshSpot spot) {
  const MeshView& mesh = *ground_.mesh;
  const uint32_t whole = mesh.whole_face(spot.face);
  const Cluster leaf = clusters_->tree().cluster(clusters_->leaf_of(whole));
  const std::span<PlanCost> costs = planner_.place_end(side, clusters_->leaf_of(whole));
  if (is_plain_leaf(mesh, whole)) {
    const double weight = ground_.weight_of(whole);
    for (size_t at = 0; at < costs.size(); ++at) {
      const RealPoint entrance = clusters_->ids().point_of(leaf.entrances[at].id);
      costs[at] = plan_cost_of_steps(weight * length(entrance - real(spot.at)));
    }
    return;
  }
  search_.begin(ground_, {.start = point_of(spot), .within = whole, .side = side});
  search_.advance(kWholeSearch);
  count(Effort::of(search_));
  clusters_->ids().for_each(ground_, whole, [&](const MeshEntrance& own) {
    const Entrance* place = std::lower_bound(leaf.entrances, leaf.entrances + leaf.count,
                                             clusters_->listed(whole, own));
    costs[place - leaf.entrances] = plan_cost_of_steps(cost_through(mesh, search_, own, side));
  });
}

bool MeshHpaSolver::cross_leaf(uint32_t whole, FacePoint from, FacePoint to) {
  const MeshView& mesh = *ground_.mesh;
  if (from.face == to.face && mesh.link_ends_in(from.face).empty()) return true;
  search_.begin(ground_, {from, to, whole});
  const bool is_found = search_.advance(kWholeSearch) == PF_OK;
  count(Effort::of(search_));
  if (is_found) search_.add_portals(corridor_);
  return is_found;
}

// False if the plan cannot be followed, as when two entrances share an id.
bool MeshHpaSolver::follow_plan(MeshSpot start, MeshSpot goal) {
  const MeshView& mesh = *ground_.mesh;
  const EntranceIds& ids = clusters_->ids();
  const std::span<const Hop> hops = planner_.hops();
  FacePoint at = point_of(start);
  for (size_t hop = 0; hop + 1 < hops.size(); ++hop) {
    const auto [whole, id] = hops[hop];
    MeshEntrance exit{.inside = {{}, kNoFace}};
    if (!EntranceIds::is_link(id) && !mesh.is_closed(whole)) {
      const uint32_t edge = ids.base_edge(id);
      const MeshEdge& lesser = mesh.built().edges[edge];
      exit = {id, {ids.point_of(id), whole}, 0, lesser.face == whole ? edge : lesser.twin};
    } else {
      ids.for_each(ground_, whole,
                   [&](const MeshEntrance& own) { exit = own.id == id ? own : exit; });
    }
    if (exit.inside.face == kNoFace || mesh.whole_face(at.face) != whole ||
        !cross_leaf(whole, at, exit.inside)) {
      return false;
    }
    at = exit.inside;
    if (hops[hop + 1].leaf_number == whole) continue;
    corridor_.add({exit.edge, rounded(at.at), EntranceIds::is_link(id)});
    at = EntranceIds::is_link(id) ? point_of(mesh.spot_of(mesh.other_end(exit.edge)))
                                  : FacePoint{at.at, mesh.edges[exit.edge].beyond};
  }
  const uint32_t last = mesh.whole_face(goal.face);
  return mesh.whole_face(at.face) == last && cross_leaf(last, at, point_of(goal));
}

pf_status MeshHpaSolver::plan(MeshSpot start, MeshSpot goal) {
  const MeshView& mesh = *ground_.mesh;
  if (clusters_ == nullptr || mesh.whole_face(start.face) == mesh.whole_face(goal.face) ||
      is_short_trip(ground_, start.at, goal.at)) {
    return PF_IN_PROGRESS;
  }
  planner_.use(clusters_->tree());
  place_end(kForward, start);
  place_end(kBackward, goal);
  bounds_.aim(mesh, goal.at, kForward, ground_.costs->least);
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
    search_.begin(ground_, {point_of(start), point_of(goal)});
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
  if (is_exact_) {
    const pf_status status = exact_.advance(work_budget);
    cost_ = exact_.cost();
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
