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
  return reach_.allocate(options.allocator, room().faces);
}

MeshRoom MeshContext::room() const {
  const MeshRoom edited = has_world() ? room_in_worlds(agent_->mesh) : MeshRoom{};
  return {std::max(base().vertex_count, edited.vertices),
          std::max(base().face_count(), edited.faces)};
}

bool MeshContext::reserve_path(size_t stop_count) {
  const BakedMesh& mesh = agent_->mesh;
  return stop_count < path.stops().capacity() ||
         path.allocate(options_.allocator, stop_count + 1,
                       mesh.merged.links.size() + mesh.unmerged.links.size() != 0);
}

pf_status MeshContext::locate(Point point, Place& place) const {
  place.position = point;
  rt::locate(ground(), point, place.spots);
  if (!place.spots.empty()) return PF_OK;
  return in_bounds(ground(), point) ? PF_NO_PATH : PF_OUT_OF_BOUNDS;
}

Reach MeshContext::reach(const Place& start, const Place& goal) const {
  const auto joined = [faces = ground().faces](MeshSpot from, MeshSpot to) {
    return faces[from.face].island == faces[to.face].island;
  };
  return reach_between(any_pair(start.spots, goal.spots, joined),
                       agent_->mesh.directed || edited());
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
  const auto jumps = [&](Point from, Point to) {
    for (Vertex end = mesh.first_link_end(); end < mesh.corners.size(); ++end) {
      const auto stands_at = [&](Point point, Vertex vertex) {
        return length(mesh.lattice.to_steps(point) - real(mesh.corners[vertex].at)) <=
               snap_steps(mesh, point);
      };
      if (stands_at(from, end) && stands_at(to, mesh.other_end(end)) && mesh.can_jump_from(end))
        return true;
    }
    return false;
  };
  for (size_t begin = 0, end = 1; begin < points.size(); ++end) {
    if (end < points.size() && !jumps(points[end - 1], points[end])) continue;
    if (!rt::is_walkable(mesh, points.subspan(begin, end - begin), {})) return false;
    begin = end;
  }
  return true;
}

bool MeshContext::costs_more(Point from, Point to, double bound) const {
  const Lattice& lattice = base().lattice;
  // Each end may be rounded, and then snapped onto the mesh.
  const double least = length(lattice.to_steps(to) - lattice.to_steps(from)) -
                       2 * (snap_steps(base(), from) + snap_steps(base(), to) + 2);
  return base().links.empty() && least > bound * lattice.steps_per_unit;
}

MeshContext::Place MeshContext::place_of(MeshSpot spot) const {
  const pf_position position = position_of(ground(), spot);
  return {position, rt::locate(ground(), position)};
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
