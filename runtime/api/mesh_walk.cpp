// What an agent on a mesh asks each frame.
#include "runtime/api/query.hpp"
#include "runtime/mesh/walk/kept_point.hpp"
#include "runtime/mesh/walk/random_spot.hpp"
#include "runtime/mesh/walk/triangles.hpp"
#include "runtime/mesh/walk/walls.hpp"

namespace pf::rt {
namespace {

template <class Call>
pf_status with_mesh(pf_query* query, Call call) {
  return with_request<MeshKind>(query, [&](auto& request) { return call(request.map()); });
}

pf_status refusal_at(const MeshView& mesh, const pf_position& position) {
  return in_bounds(mesh, position) ? PF_START_BLOCKED : PF_OUT_OF_BOUNDS;
}

/// Returns `call(map, spot)` with the point's spot on the ground as it is now.
template <class Call>
pf_status with_spot(pf_query* query, const pf_mesh_point& point, Call call) {
  return with_mesh(query, [&](MeshKind& map) {
    const MeshView& mesh = map.ground();
    MeshSpot spot = recall(mesh.detail(), point);
    if (spot.face != kNoFace) spot = spot_over(mesh, spot);
    return spot.face != kNoFace ? call(map, spot) : refusal_at(mesh, point.position);
  });
}

pf_status write_point(const MeshView& mesh, MeshSpot spot, pf_mesh_point& point) {
  const MeshSpot below = spot_under(mesh, spot);
  if (below.face == kNoFace) return PF_DAMAGED;
  point = keep(mesh.detail(), below);
  return PF_OK;
}

pf_status write_hit(const MeshView& mesh, MeshPoint from, const WallHit& found, pf_mesh_hit& hit) {
  hit.distance = length(found.spot.at - from) / mesh.lattice.steps_per_unit;
  // Adding zero turns a negative zero into a plain one.
  hit.normal_x = found.normal.x + 0.0;
  hit.normal_y = found.normal.y + 0.0;
  return write_point(mesh, found.spot, hit.point);
}

// Most faces with heights are triangles, where these same products then give the height.
bool stays_in_face(const MeshView& detail, uint32_t face, MeshPoint point) {
  const std::span<const MeshEdge> edges = detail.edges_of(face);
  if (edges.size() != 3) return face_holds(detail, face, point);
  const MeshPoint a = edges[0].from, b = edges[1].from, c = edges[2].from;
  return (side_of(point, a, b) | side_of(point, b, c) | side_of(point, c, a)) >= 0;
}

// Far enough out, products of lattice steps would overflow.
bool is_usable_target(const pf_position& target) {
  return std::abs(target.x) + std::abs(target.y) < 1e100;
}

MeshSpots spots_near(const MeshView& mesh, const pf_position& point, double distance) {
  const MeshSpots spots = distance == 0 ? locate(mesh, point) : MeshSpots();
  return spots.empty() ? nearest_spots(mesh, point, distance) : spots;
}

// Merged faces do not have the source's numbers.
const MeshView& numbered_faces(const MeshKind& map) {
  return map.is_reshaped() ? map.ground() : map.agent().mesh.unmerged;
}

// For a spot of that mesh. A world's pieces are cut from merged faces, so it looks under them, a
// little way in from the border in case a closed face lies beyond that.
uint32_t source_at(const MeshKind& map, MeshSpot spot) {
  const MeshView& mesh = numbered_faces(map);
  if (!map.is_reshaped()) return mesh.faces[spot.face].source;
  const RealPoint inwards = centre_of(mesh, spot.face) - real(spot.at);
  const RealPoint point =
      real(spot.at) + inwards * std::min(1.0, 4 * kSnapSteps / (length(inwards) + 1));
  const MeshView& unmerged = map.agent().mesh.unmerged;
  const MeshSpots spots =
      locate(unmerged, position_of(mesh, {settle(mesh, spot.face, point), spot.face}));
  return spots.empty() ? mesh.faces[spot.face].source : unmerged.faces[spots.front().face].source;
}

}  // namespace
}  // namespace pf::rt

using namespace pf::rt;

pf_status pf_mesh_locate(pf_query* query, pf_position point, double distance, pf_position* nearest,
                         uint32_t* face) {
  return with_mesh(query, [&](MeshKind& map) {
    if (!(distance >= 0)) return PF_BAD_ARGUMENT;
    const MeshView& mesh = numbered_faces(map);
    const MeshSpots spots = spots_near(mesh, point, distance);
    if (spots.empty()) return PF_NO_PATH;
    if (nearest != nullptr) *nearest = position_of(mesh, spots.front());
    if (face != nullptr) *face = source_at(map, spots.front());
    return PF_OK;
  });
}

pf_status pf_mesh_place(pf_query* query, pf_position position, double distance,
                        pf_mesh_point* point) {
  return with_mesh(query, [&](MeshKind& map) {
    if (!(distance >= 0)) return PF_BAD_ARGUMENT;
    const MeshSpots spots = spots_near(map.ground(), position, distance);
    return spots.empty() ? PF_NO_PATH : write_point(map.ground(), spots.front(), *point);
  });
}

pf_status pf_mesh_height(pf_query* query, pf_position position, double* height) {
  pf_mesh_point point;
  const pf_status status = pf_mesh_place(query, position, 0, &point);
  if (status == PF_OK) *height = point.position.height;
  return status;
}

[[gnu::flatten]] pf_status pf_mesh_move(pf_query* query, pf_mesh_point* point, pf_position target) {
  return with_mesh(query, [&](MeshKind& map) {
    if (!is_usable_target(target)) return PF_BAD_ARGUMENT;
    // A frame's step mostly stays in its face, so it is taken where the heights are.
    const MeshView& detail = map.ground().detail();
    const MeshSpot from = recall(detail, *point);
    if (from.face == kNoFace) return refusal_at(detail, point->position);
    if (const std::optional<MeshPoint> inside = point_within(detail, target);
        inside && stays_in_face(detail, from.face, *inside)) {
      *point = keep(detail, {*inside, from.face});
      return PF_OK;
    }
    const RealPoint to = detail.lattice.to_steps(target);
    const double snap = snap_steps(detail, target);
    const MeshSpot end = slide(detail, from, to, snap);
    *point = keep(detail, end);
    const RealPoint gap = real(end.at) - to;
    return dot(gap, gap) <= snap * snap ? PF_OK : PF_PARTIAL;
  });
}

[[gnu::flatten]] pf_status pf_mesh_raycast(pf_query* query, const pf_mesh_point* from,
                                           pf_position target, pf_mesh_hit* hit) {
  if (!is_usable_target(target)) return PF_BAD_ARGUMENT;
  return with_spot(query, *from, [&](MeshKind& map, MeshSpot spot) {
    const MeshView& mesh = map.ground();
    const WallHit found =
        cast_ray(mesh, spot, mesh.lattice.to_steps(target), snap_steps(mesh, target));
    const pf_status status = write_hit(mesh, spot.at, found, *hit);
    return status == PF_OK && dot(found.normal, found.normal) != 0 ? PF_PARTIAL : status;
  });
}

pf_status pf_mesh_nearest_wall(pf_query* query, const pf_mesh_point* from, double radius,
                               pf_mesh_hit* hit) {
  if (!(radius >= 0)) return PF_BAD_ARGUMENT;
  return with_spot(query, *from, [&](MeshKind& map, MeshSpot spot) {
    const MeshView& mesh = map.ground();
    const auto found = nearest_wall(mesh, spot, radius * mesh.lattice.steps_per_unit, map.flood());
    return found ? write_hit(mesh, spot.at, *found, *hit) : PF_NO_PATH;
  });
}

pf_status pf_mesh_random_point(pf_query* query, const pf_mesh_point* from, double radius,
                               uint64_t seed, pf_mesh_point* point) {
  if (!(radius >= 0)) return PF_BAD_ARGUMENT;
  return with_spot(query, *from, [&](MeshKind& map, MeshSpot spot) {
    const MeshView& mesh = map.ground();
    const double steps = radius * mesh.lattice.steps_per_unit;
    return write_point(
        mesh,
        radius == kInfinity
            ? random_reachable_spot(mesh, map.agent().mesh.directed, spot, seed, map.flood())
            : random_spot_within(mesh, spot, steps, seed, map.flood()),
        *point);
  });
}

pf_status pf_mesh_set_ground_tolerance(pf_query* query, double height) {
  return with_mesh(query, [&](MeshKind& map) {
    if (!(height >= 0)) return PF_BAD_ARGUMENT;
    map.path.set_ground_tolerance(height);
    return PF_OK;
  });
}

pf_status pf_mesh_finish_y_up(pf_query* query, pf_vector* points, size_t capacity, pf_path* path) {
  return with_request<MeshKind>(
      query, [&](auto& request) { return request.finish_as(std::span(points, capacity), *path); });
}

pf_status pf_mesh_triangles(pf_query* query, pf_mesh_triangle* triangles, size_t capacity,
                            size_t* count) {
  return with_mesh(query, [&](MeshKind& map) {
    *count = list_triangles(numbered_faces(map), map.agent().mesh.unmerged, {triangles, capacity});
    return *count <= capacity ? PF_OK : PF_SHORT_BUFFER;
  });
}
