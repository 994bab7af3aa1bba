#include "runtime/mesh/mesh_router.hpp"

#include <limits>

namespace pf::rt {
namespace {

constexpr double kAnyDistance = std::numeric_limits<double>::infinity();

bool on_one_island(const MeshView& mesh, MeshSpot a, MeshSpot b) {
  return mesh.faces[a.face].island == mesh.faces[b.face].island;
}

Cost cost_through(const MeshView& mesh, MeshPoint from, std::span<const MeshStop> stops,
                  MeshPoint to) {
  Cost cost = 0;
  for (const MeshStop& stop : stops) {
    cost += stop.jumped ? mesh.links[mesh.link_at(stop.vertex)].cost : walk_cost(from, stop.at);
    from = stop.at;
  }
  return cost + walk_cost(from, to);
}

}  // namespace

pf_status MeshRouter::allocate(const pf_allocator& allocator, const BakedMesh& mesh,
                               const MeshRouterOptions& options) {
  using enum MeshMethod;
  mesh_ = &mesh;
  world_ = mesh.unmerged;
  methods_ = options.methods;
  best_method_ = mesh.has_labels ? kLabels : mesh.has_hierarchy ? kHierarchy : kPolyanya;
  const auto wants = [&](MeshMethod method) { return (methods_ & options.bit(method)) != 0; };
  if (wants(kAuto)) methods_ |= options.bit(best_method_);
  if (wants(kAuto) && options.in_world) methods_ |= options.bit(kPolyanya);

  for (const MeshMethod method : {kLabels, kHierarchy, kGuidedHierarchy}) {
    if (!wants(method)) continue;
    if (!(method == kLabels ? mesh.has_labels : mesh.has_hierarchy)) return PF_UNSUPPORTED_METHOD;
    if (!index_.allocate(allocator, mesh, method)) return PF_OUT_OF_MEMORY;
  }
  const uint32_t vertices = std::max(mesh.merged.vertex_count, mesh.unmerged.vertex_count);
  const uint32_t faces = std::max(mesh.merged.face_count(), mesh.unmerged.face_count());
  const size_t stops = wants(kPolyanya) ? vertices + size_t{1} : mesh.merged.corners.size() + 1;
  const uint32_t cones = options.node_capacity != 0 ? options.node_capacity : 4 * faces + 4096;
  const bool allocated = (!wants(kPolyanya) || polyanya_.allocate(allocator, vertices, cones)) &&
                         reach_.allocate(allocator, faces) && stops_.allocate(allocator, stops) &&
                         waypoints_.allocate(allocator, stops + 2);
  return allocated ? PF_OK : PF_OUT_OF_MEMORY;
}

MeshRouter::Ends MeshRouter::find_ends(const MeshView& mesh, const pf_position& start,
                                       const pf_position& goal) {
  Ends ends{start, goal, locate(mesh, start), locate(mesh, goal), PF_OK};
  if (ends.starts.empty() || ends.goals.empty()) {
    ends.status = ends.starts.empty() ? PF_START_BLOCKED : PF_GOAL_BLOCKED;
    if (!in_bounds(mesh, start) || !in_bounds(mesh, goal)) ends.status = PF_OUT_OF_BOUNDS;
  }
  return ends;
}

pf_status MeshRouter::reachable(const pf_position& start, const pf_position& goal) {
  const Ends ends = find_ends(ground(), start, goal);
  if (ends.status != PF_OK) return ends.status;
  reach_.start_from(ground(), mesh_->directed, ends.starts);
  const auto is_reached = [&](MeshSpot spot) { return reach_.reaches(spot.face); };
  return std::ranges::any_of(ends.goals, is_reached) ? PF_OK : PF_NO_PATH;
}

pf_status MeshRouter::line_of_sight(const pf_position& start, const pf_position& goal) const {
  const MeshWaypoint line[] = {{start}, {goal}};
  if (is_walkable(ground(), line)) return PF_OK;
  const pf_status status = find_ends(ground(), start, goal).status;
  return status == PF_OK ? PF_NO_PATH : status;
}

pf_status MeshRouter::route(const MeshTrip& trip, bool wants_path) {
  if ((methods_ & MeshRouterOptions::bit(trip.method)) == 0) return PF_UNSUPPORTED_METHOD;
  searching_ = false;
  expanded_ = generated_ = 0;
  const pf_status status = route_exactly(trip, wants_path);
  if (status == PF_OK || (!trip.closest && !trip.step_out)) return status;
  if (trip.step_out && locate(ground(), trip.start).empty()) {
    const MeshSpots exits = nearest_spots(ground(), trip.start, kAnyDistance);
    if (exits.empty()) return status;
    return route({position_of(ground(), exits.front()), trip.goal, trip.method, trip.closest},
                 wants_path);
  }
  const bool goal_fails =
      status == PF_NO_PATH || status == PF_GOAL_BLOCKED || status == PF_OUT_OF_BOUNDS;
  return trip.closest && goal_fails ? route_closest(trip, wants_path) : status;
}

pf_status MeshRouter::route_closest(MeshTrip trip, bool wants_path) {
  const MeshSpots starts = locate(ground(), trip.start);
  if (starts.empty()) return in_bounds(ground(), trip.start) ? PF_START_BLOCKED : PF_OUT_OF_BOUNDS;
  reach_.start_from(ground(), mesh_->directed, starts);
  const auto is_reached = [](void* reach, uint32_t face) {
    return static_cast<MeshReach*>(reach)->reaches(face);
  };
  const MeshSpots ties = nearest_spots(ground(), trip.goal, kAnyDistance, {is_reached, &reach_});
  if (ties.empty()) return PF_OUT_OF_BOUNDS;

  MeshSpot best = ties.front();
  Cost least = kNoCost;
  for (const MeshSpot& tie : ties) {
    if (ties.size() == 1) break;
    trip.goal = position_of(ground(), tie);
    if (route_exactly(trip, false) != PF_OK || cost_ >= least) continue;
    least = cost_;
    best = tie;
  }
  trip.goal = position_of(ground(), best);
  const pf_status status = route_exactly(trip, wants_path);
  return status == PF_OK ? PF_PARTIAL : status;
}

pf_status MeshRouter::route_exactly(const MeshTrip& trip, bool wants_path) {
  const Ends ends = find_ends(ground(), trip.start, trip.goal);
  if (ends.status != PF_OK) return ends.status;
  const MeshMethod method = trip.method == MeshMethod::kAuto ? best_method_ : trip.method;
  if (method != MeshMethod::kPolyanya) {
    if (world_.overlay.empty()) return route_by_index(method, ends, wants_path);
    // A world only takes ways away, so a baked path that still holds is still the best.
    const pf_status baked =
        route_by_index(method, find_ends(mesh_->merged, trip.start, trip.goal), true);
    if (baked != PF_OK || is_walkable(world_, waypoints_)) return baked;
    const bool can_search = (methods_ & MeshRouterOptions::bit(MeshMethod::kPolyanya)) != 0;
    if (trip.method != MeshMethod::kAuto || !can_search) return PF_STALE_INDEX;
  }
  const pf_status status = start_online(ends);
  return status == PF_IN_PROGRESS ? advance(UINT64_MAX) : status;
}

pf_status MeshRouter::route_by_index(MeshMethod method, const Ends& ends, bool wants_path) {
  cost_ = kNoCost;
  for (const MeshSpot& start : ends.starts) {
    for (const MeshSpot& goal : ends.goals) {
      if (!on_one_island(mesh_->merged, start, goal)) continue;
      const Cost cost = index_.find(method, start, goal);
      expanded_ += index_.expanded();
      generated_ += index_.generated();
      if (cost >= cost_) continue;
      cost_ = cost;
      if (!wants_path) continue;
      if (!index_.read_stops(stops_)) return PF_DAMAGED;
      write_waypoints(mesh_->merged, ends, start, goal);
    }
  }
  return cost_ == kNoCost ? PF_NO_PATH : PF_OK;
}

pf_status MeshRouter::begin(const pf_position& start, const pf_position& goal) {
  if ((methods_ & MeshRouterOptions::bit(MeshMethod::kPolyanya)) == 0) return PF_UNSUPPORTED_METHOD;
  searching_ = false;
  expanded_ = generated_ = 0;
  const Ends ends = find_ends(ground(), start, goal);
  return ends.status == PF_OK ? start_online(ends) : ends.status;
}

pf_status MeshRouter::start_online(const Ends& ends) {
  online_ = ends;
  next_pair_ = 0;
  cost_ = kNoCost;
  searching_ = start_next_pair();
  return searching_ ? PF_IN_PROGRESS : PF_NO_PATH;
}

bool MeshRouter::start_next_pair() {
  while (next_pair_ < online_.starts.size() * online_.goals.size()) {
    online_start_ = online_.starts.begin()[next_pair_ / online_.goals.size()];
    online_goal_ = online_.goals.begin()[next_pair_++ % online_.goals.size()];
    if (!on_one_island(ground(), online_start_, online_goal_)) continue;
    polyanya_.begin(ground(), online_start_, online_goal_);
    return true;
  }
  return false;
}

pf_status MeshRouter::advance(uint64_t expansions) {
  if (!searching_) return PF_BAD_ARGUMENT;
  while (searching_) {
    const uint64_t before = polyanya_.expanded();
    const pf_status status = polyanya_.advance(expansions);
    if (status == PF_IN_PROGRESS) return status;
    expansions -= polyanya_.expanded() - before;
    expanded_ += polyanya_.expanded();
    generated_ += polyanya_.generated();
    if (status == PF_OK) {
      polyanya_.read_stops(stops_);
      const MeshView& mesh = polyanya_.mesh();
      const Cost cost = cost_through(mesh, online_start_.at, stops_, online_goal_.at);
      if (cost < cost_) write_waypoints(mesh, online_, online_start_, online_goal_);
      cost_ = std::min(cost_, cost);
    }
    searching_ = status != PF_OUT_OF_NODES && start_next_pair();
    if (status == PF_OUT_OF_NODES) return status;
  }
  return cost_ == kNoCost ? PF_NO_PATH : PF_OK;
}

// Leaves out the stops that repeat or lie in line, unless a link starts or ends there.
void MeshRouter::write_waypoints(const MeshView& mesh, const Ends& ends, MeshSpot start,
                                 MeshSpot goal) {
  waypoints_.clear();
  waypoints_.push({{ends.start.x, ends.start.y, height_at(mesh, start)}});
  MeshPoint last = start.at;
  for (size_t i = 0; i < stops_.size(); ++i) {
    const MeshStop& stop = stops_[i];
    const MeshStop next = i + 1 < stops_.size() ? stops_[i + 1] : MeshStop{goal.at};
    if (stop.jumped) {
      waypoints_.back().link = mesh.links[mesh.link_at(stop.vertex)].id;
    } else if (next.jumped ? stop.at == last : lies_between(last, stop.at, next.at)) {
      continue;
    }
    waypoints_.push({mesh.lattice.to_source(stop.at, mesh.height_of(stop.vertex))});
    last = stop.at;
  }
  if (last == goal.at) {
    if (waypoints_.size() == 1) return;
    waypoints_.pop();
  }
  waypoints_.push({{ends.goal.x, ends.goal.y, height_at(mesh, goal)}});
}

}  // namespace pf::rt
