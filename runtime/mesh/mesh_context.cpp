#include "runtime/mesh/mesh_context.hpp"

#include "runtime/mesh/sight.hpp"

namespace pf::rt {
namespace {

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

bool MeshContext::allocate(const QueryOptions& options) {
  options_ = options;
  const auto repair = [](void* context) { return static_cast<MeshContext*>(context)->repair(); };
  const auto settle = [](void* context, bool is_kept) {
    static_cast<MeshContext*>(context)->settle(is_kept);
  };
  if (has_world())
    follower_.join(changed_->followers(), {Follower::reserve_in<MeshContext>, repair, settle},
                   this);
  return filter_.allocate(options.allocator, agent_->mesh.areas) && reserve(room());
}

bool MeshContext::use_clusters(bool is_named, QueryClusters::Hook reserve_planner) {
  spacing_ = sample_spacing(base());
  clusters_.may_build = is_named;
  clusters_.reserve_planner = reserve_planner;
  if (!is_named && !agent_->mesh.areas.weighted) return true;
  clusters_.shared = has_world() ? changed_->clusters(spacing_)
                                 : agent_->clusters.get(
                                       PricedMesh{&base(), &agent_->mesh.areas, spacing_}, room());
  return clusters_.shared != nullptr && reserve_planner();
}

void MeshContext::apply_exclusions() {
  excludes_ = !filter_.closed_faces().empty();
  if (!excludes_) return;
  filtered_ = world_differs() ? changed_->view() : base();
  filtered_.surface = {};
  filtered_.overlay.base = &base();
  filtered_.overlay.closed_faces = filter_.closed_faces();
}

pf_status MeshContext::apply_costs() {
  apply_exclusions();
  clusters_.drop_own();
  if (!clusters_.may_build || filter_.as_baked()) return PF_OK;
  return clusters_.build_own(options_.allocator, priced(), room()) ? PF_OK : PF_OUT_OF_MEMORY;
}

bool MeshContext::repair() {
  apply_exclusions();
  MeshClusters* own = clusters_.own();
  return (own == nullptr || own->repair(priced(), room(), changed_->dirty())) &&
         clusters_.reserve_planner();
}

void MeshContext::settle(bool is_kept) {
  apply_exclusions();
  if (MeshClusters* own = clusters_.own()) own->settle(is_kept);
}

bool MeshContext::reserve(MeshRoom room) {
  if (room.faces <= reach_room_) return true;
  MeshReach larger;
  if (!larger.allocate(options_.allocator, room.faces)) return false;
  reach_ = std::move(larger);
  reach_room_ = room.faces;
  return true;
}

MeshRoom MeshContext::room() const {
  return has_world() ? changed_->room()
                     : MeshRoom{base().vertex_count, base().face_count(),
                                static_cast<uint32_t>(base().links.size())};
}

pf_status MeshContext::locate(Point point, Place& place) const {
  place.position = point;
  rt::locate(ground(), point, place.spots);
  if (!place.spots.empty()) return PF_OK;
  return in_bounds(ground(), point) ? PF_NO_PATH : PF_OUT_OF_BOUNDS;
}

Reach MeshContext::reach(const Place& start, const Place& goal) const {
  bool is_possible = false;
  const bool is_sure = any_pair(start.spots, goal.spots, [&](MeshSpot from, MeshSpot to) {
    const Reach reach = reach_between(ground(), agent_->mesh.directed, from.face, to.face);
    is_possible |= reach != Reach::kNo;
    return reach == Reach::kYes;
  });
  return reach_between(is_possible, !is_sure);
}

bool MeshContext::connects(const Place& start, const Place& goal) {
  reach_.start_from(ground(), agent_->mesh.directed, start.spots);
  return std::ranges::any_of(goal.spots, [&](MeshSpot spot) { return reach_.reaches(spot.face); });
}

bool MeshContext::sees(const Place& from, const Place& to) const {
  return any_pair(from.spots, to.spots,
                  [&](MeshSpot a, MeshSpot b) { return in_sight(ground(), a, b); });
}

bool MeshContext::is_walkable(std::span<const Point> points) const {
  const MeshView& mesh = ground();
  for (size_t begin = 0, end = 1; begin < points.size(); ++end) {
    if (end < points.size() && !joined_by_link(mesh, points[end - 1], points[end])) continue;
    if (!rt::is_walkable(mesh, points.subspan(begin, end - begin))) return false;
    begin = end;
  }
  return true;
}

bool MeshContext::costs_more(Point from, Point to, double bound) const {
  const Lattice& lattice = base().lattice;
  // Each end may be rounded, and then snapped onto the mesh.
  const double least = length(lattice.to_steps(to) - lattice.to_steps(from)) -
                       2 * (snap_steps(base(), from) + snap_steps(base(), to) + 2);
  return ground().links.empty() && !area_costs().weighted && least > bound * lattice.steps_per_unit;
}

MeshContext::Place MeshContext::place_of(MeshSpot spot) const {
  const pf_position position = position_of(ground(), spot);
  Place place{position, rt::locate(ground(), position)};
  // Searches need a spot, and a damaged artifact's lookup may miss even this one.
  if (place.spots.empty()) place.spots.add(spot);
  return place;
}

MeshSpots MeshContext::nearest_reachable(Point point, const Place* start) {
  if (start == nullptr) return nearest_spots(ground(), point, kInfinity);
  reach_.start_from(ground(), agent_->mesh.directed, start->spots);
  const auto is_reached = [](void* reach, uint32_t face) {
    return static_cast<MeshReach*>(reach)->reaches(face);
  };
  return nearest_spots(ground(), point, kInfinity, {is_reached, &reach_});
}

}  // namespace pf::rt
