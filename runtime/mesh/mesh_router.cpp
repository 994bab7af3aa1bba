#include "runtime/mesh/mesh_router.hpp"

#include "runtime/mesh/sight.hpp"
#include "runtime/route/trip.hpp"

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

bool MeshRouter::allocate(const RouterOptions& options, const Agent& agent, const BakedMesh& mesh) {
  mesh_ = &mesh;
  world_ = mesh.unmerged;
  has_polyanya_ = options.methods.has(PF_POLYANYA);
  const uint32_t vertices = std::max(mesh.merged.vertex_count, mesh.unmerged.vertex_count);
  const uint32_t faces = std::max(mesh.merged.face_count(), mesh.unmerged.face_count());
  const uint32_t cones = options.node_capacity != 0 ? options.node_capacity : 4 * faces + 4096;
  return index_.allocate(options, agent, mesh) && reach_.allocate(options.allocator, faces) &&
         (!has_polyanya_ || polyanya_.allocate(options.allocator, vertices, cones)) &&
         path_.allocate(options.allocator,
                        (has_polyanya_ ? vertices : mesh.merged.corners.size()) + 1,
                        mesh.merged.links.size() + mesh.unmerged.links.size() != 0);
}

pf_status MeshRouter::locate(Point point, pf_status if_blocked, Place& place) const {
  place = {point, rt::locate(ground(), point)};
  if (!place.spots.empty()) return PF_OK;
  return in_bounds(ground(), point) ? if_blocked : PF_OUT_OF_BOUNDS;
}

bool MeshRouter::joined(const Place& start, const Place& goal) const {
  return any_pair(start.spots, goal.spots,
                  [&](MeshSpot from, MeshSpot to) { return on_one_island(ground(), from, to); });
}

bool MeshRouter::sees(const Place& start, const Place& goal) const {
  return any_pair(start.spots, goal.spots,
                  [&](MeshSpot from, MeshSpot to) { return in_sight(ground(), from, to); });
}

pf_status MeshRouter::begin(pf_method method, const Place& start, const Place& goal) {
  method_ = method;
  start_ = start;
  goal_ = goal;
  traced_ = false;
  cost_ = kNoCost;
  effort_ = {};
  return method == PF_POLYANYA ? begin_online(0) : PF_IN_PROGRESS;
}

pf_status MeshRouter::advance(uint64_t work_budget) {
  if (method_ != PF_POLYANYA) {
    const pf_status status = world_.overlay.empty() ? search_index() : search_index_in_world();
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
  if (status == PF_OK) status = trace(0);
  if (status != PF_OK || is_walkable(world_, path_.points(), path_.links())) return status;
  return has_polyanya_ ? begin(PF_POLYANYA, start, goal) : PF_STALE_INDEX;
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

pf_status MeshRouter::trace(uint32_t /*flags*/) {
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

bool MeshRouter::find_nearest(Point point, double distance, Place& place) const {
  const MeshSpots spots = nearest_spots(ground(), point, distance);
  if (!spots.empty()) place = place_of(spots.front());
  return !spots.empty();
}

bool MeshRouter::find_closest(pf_method method, const Place& start, Point goal, Place& place) {
  reach_.start_from(ground(), mesh_->directed, start.spots);
  const auto is_reached = [](void* reach, uint32_t face) {
    return static_cast<MeshReach*>(reach)->reaches(face);
  };
  const MeshSpots ties = nearest_spots(ground(), goal, kInfinity, {is_reached, &reach_});
  if (ties.empty()) return false;
  place = place_of(ties.front());
  if (ties.size() == 1) return true;
  Cost least = kNoCost;
  for (const MeshSpot& tie : ties) {
    const Place other = place_of(tie);
    if (begin(method, start, other) != PF_IN_PROGRESS || advance(kWholeSearch) != PF_OK) continue;
    if (cost_ < least) place = other;
    least = std::min(least, cost_);
  }
  return true;
}

}  // namespace pf::rt
