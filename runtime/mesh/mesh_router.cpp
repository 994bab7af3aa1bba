#include "runtime/mesh/mesh_router.hpp"

#include "runtime/api/world.hpp"
#include "runtime/mesh/sight.hpp"

namespace pf::rt {
namespace {

bool on_one_island(const MeshView& mesh, MeshSpot a, MeshSpot b) {
  return mesh.faces[a.face].island == mesh.faces[b.face].island;
}

template <class Test>
bool any_pair(const MeshSpots& starts, const MeshSpots& goals, Test test) {
  for (const MeshSpot& start : starts) {
    for (const MeshSpot& goal : goals) {
      if (test(start, goal)) return true;
    }
  }
  return false;
}

}  // namespace

bool MeshRouter::allocate(const RouterOptions& options, const Agent& agent) {
  const BakedMesh& mesh = agent.mesh;
  mesh_ = &mesh;
  options_ = options;
  world_ = options.world != nullptr ? &options.world->mesh : nullptr;
  changed_ = world_ != nullptr ? &world_->view(options.agent) : nullptr;
  const bool online = options.methods.has(PF_POLYANYA);
  const uint32_t vertices = std::max(mesh.merged.vertex_count, mesh.unmerged.vertex_count);
  const uint32_t faces = std::max(mesh.merged.face_count(), mesh.unmerged.face_count());
  const uint32_t cones = options.node_capacity != 0 ? options.node_capacity : 4 * faces + 4096;
  return index_.allocate(options, agent, mesh) && reach_.allocate(options.allocator, faces) &&
         (!online || polyanya_.allocate(options.allocator, vertices, cones)) &&
         path_.allocate(options.allocator, (online ? vertices : mesh.merged.corners.size()) + 1,
                        mesh.merged.links.size() + mesh.unmerged.links.size() != 0);
}

pf_status MeshRouter::locate(Point point, pf_status if_blocked, Place& place) const {
  place = {point, rt::locate(ground(), point)};
  if (!place.spots.empty()) return PF_OK;
  return in_bounds(ground(), point) ? if_blocked : PF_OUT_OF_BOUNDS;
}

Reach MeshRouter::reach(const Place& start, const Place& goal) const {
  const auto joined = [&](MeshSpot from, MeshSpot to) { return on_one_island(ground(), from, to); };
  return reach_between(any_pair(start.spots, goal.spots, joined), mesh_->directed || edited());
}

pf_status MeshRouter::sight(Point from, Point to) const {
  Place start{};
  Place goal{};
  const pf_status status =
      first_fault(locate(from, PF_START_BLOCKED, start), locate(to, PF_GOAL_BLOCKED, goal));
  if (status != PF_OK) return status;
  return any_pair(start.spots, goal.spots,
                  [&](MeshSpot a, MeshSpot b) { return in_sight(ground(), a, b); })
             ? PF_OK
             : PF_NO_PATH;
}

pf_status MeshRouter::walkable(std::span<const Point> points) const {
  const MeshView& mesh = ground();
  const auto jumps = [&](Point from, Point to) {
    for (Vertex end = mesh.first_link_end(); end < mesh.corners.size(); ++end) {
      const auto stands_at = [&](Point point, Vertex vertex) {
        return length(mesh.lattice.to_steps(point) - real(mesh.corners[vertex].at)) <= kSnapSteps;
      };
      if (stands_at(from, end) && stands_at(to, mesh.other_end(end)) && mesh.can_jump_from(end))
        return true;
    }
    return false;
  };
  for (size_t begin = 0, end = 1; begin < points.size(); ++end) {
    if (end < points.size() && !jumps(points[end - 1], points[end])) continue;
    if (!is_walkable(mesh, points.subspan(begin, end - begin), {})) return PF_NO_PATH;
    begin = end;
  }
  return PF_OK;
}

bool MeshRouter::costs_more(Point from, Point to, double bound) const {
  const Lattice& lattice = base().lattice;
  // Each end may be rounded, and then snapped onto the mesh.
  const double least = length(lattice.to_steps(to) - lattice.to_steps(from)) - 4 * (kSnapSteps + 1);
  return base().links.empty() && least > bound * lattice.steps_per_unit;
}

pf_status MeshRouter::begin(pf_method method, const Place& start, const Place& goal) {
  automatic_ = method == PF_AUTO;
  method_ = options_.resolved(method);
  commit_count_ = world_ != nullptr ? world_->commit_count() : 0;
  lead_in_length_ = 0;
  start_ = start;
  goal_ = goal;
  traced_ = false;
  cost_ = kNoCost;
  effort_ = {};
  return method_ == PF_POLYANYA ? begin_online(0) : PF_IN_PROGRESS;
}

pf_status MeshRouter::advance(uint64_t work_budget) {
  if (method_ != PF_POLYANYA) {
    const pf_status status = edited() ? search_index_in_world() : search_index();
    if (status != PF_IN_PROGRESS) return status;
  }
  return advance_online(work_budget);
}

pf_status MeshRouter::search_index() {
  size_t last = 0;
  for (size_t pair = 0; pair < pair_count(); ++pair) {
    if (!on_one_island(mesh_->merged, start_of(pair).spot, goal_of(pair).spot)) continue;
    const Cost cost = index_.find(method_, start_of(pair).spot, goal_of(pair).spot);
    last = pair;
    if (cost < cost_) pair_ = pair;
    cost_ = std::min(cost_, cost);
  }
  if (cost_ == kNoCost) return PF_NO_PATH;
  // The index remembers only its last path.
  if (last != pair_) index_.find(method_, start_of(pair_).spot, goal_of(pair_).spot);
  effort_ = index_.effort();
  return PF_OK;
}

// A world only takes ways away, so a baked path that still holds is still the best.
pf_status MeshRouter::search_index_in_world() {
  const Place start = start_;
  const Place goal = goal_;
  start_.spots = rt::locate(mesh_->merged, start.position);
  goal_.spots = rt::locate(mesh_->merged, goal.position);
  pf_status status = search_index();
  if (status == PF_OK) status = trace_index();
  if (status != PF_OK || is_walkable(ground(), path_.points(), path_.links())) return status;
  if (!automatic_) return PF_STALE_INDEX;
  method_ = PF_POLYANYA;
  start_ = start;
  goal_ = goal;
  cost_ = kNoCost;
  return begin_online(0);
}

pf_status MeshRouter::begin_online(size_t pair) {
  for (pair_ = pair; pair_ < pair_count(); ++pair_) {
    if (!on_one_island(ground(), start_of(pair_).spot, goal_of(pair_).spot)) continue;
    polyanya_.begin(ground(), start_of(pair_).spot, goal_of(pair_).spot);
    return PF_IN_PROGRESS;
  }
  return cost_ == kNoCost ? PF_NO_PATH : PF_OK;
}

pf_status MeshRouter::advance_online(uint64_t work_budget) {
  for (;;) {
    const Effort before = Effort::of(polyanya_);
    const pf_status status = polyanya_.advance(work_budget);
    work_budget -= polyanya_.expanded() - before.expanded;
    effort_.expanded += polyanya_.expanded() - before.expanded;
    effort_.generated += polyanya_.generated() - before.generated;
    if (status == PF_IN_PROGRESS || status == PF_OUT_OF_NODES) return status;
    if (status == PF_OK) {
      const MeshView& mesh = polyanya_.mesh();
      polyanya_.read_stops(path_.stops());
      const Cost cost = path_.cost(mesh, start_of(pair_).spot.at, goal_of(pair_).spot.at);
      if (cost < cost_) path_.trace(mesh, start_of(pair_), goal_of(pair_));
      cost_ = std::min(cost_, cost);
      traced_ = true;
    }
    if (const pf_status next = begin_online(pair_ + 1); next != PF_IN_PROGRESS) return next;
  }
}

pf_status MeshRouter::trace(uint32_t /*flags*/, size_t /*wanted_points*/) {
  const pf_status status = trace_index();
  if (status == PF_OK && lead_in_length_ > 0) path_.prepend(lead_in_);
  return status;
}

pf_status MeshRouter::trace_index() {
  if (std::exchange(traced_, true)) return PF_OK;
  if (!index_.read_stops(path_.stops())) return PF_DAMAGED;
  path_.trace(mesh_->merged, start_of(pair_), goal_of(pair_));
  return PF_OK;
}

size_t MeshRouter::write(uint32_t /*flags*/, std::span<Point> out) const {
  if (path_.points().size() <= out.size()) std::ranges::copy(path_.points(), out.begin());
  return path_.points().size();
}

MeshRouter::Place MeshRouter::place_of(MeshSpot spot) const {
  const pf_position position = position_of(ground(), spot);
  return {position, rt::locate(ground(), position)};
}

MeshSpots MeshRouter::nearest_reachable(Point point, const Place* start) {
  if (start == nullptr) return nearest_spots(ground(), point, kInfinity);
  reach_.start_from(ground(), mesh_->directed, start->spots);
  const auto is_reached = [](void* reach, uint32_t face) {
    return static_cast<MeshReach*>(reach)->reaches(face);
  };
  return nearest_spots(ground(), point, kInfinity, {is_reached, &reach_});
}

void MeshRouter::lead_in_from(Point point) {
  lead_in_ = point;
  lead_in_length_ = length(RealPoint{point.x - start_.position.x, point.y - start_.position.y});
}

}  // namespace pf::rt
