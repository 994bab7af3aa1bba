// The ground's height at a spot, and the way between merged faces and the surface under them.
#pragma once

#include <algorithm>

#include "runtime/mesh/fan.hpp"

namespace pf::rt {

/// The spot of `mesh` that is this spot of `mesh.detail()`. It has no face only in a damaged mesh.
PF_INLINE MeshSpot spot_over(const MeshView& mesh, MeshSpot below) {
  if (mesh.surface.mesh == nullptr) return below;
  for (const uint32_t face : mesh.surface.over(below.face)) {
    if (face_holds(mesh, face, below.at)) return {below.at, face, below.face};
  }
  return {below.at, kNoFace};
}

/// A merged wall is one or more of the surface's, in a line. Calls `is_last(edge)` with each of
/// those in turn until it returns true, and returns the one that it came to.
template <class IsLast>
const MeshEdge& follow_wall_below(const MeshView& mesh, uint32_t wall, IsLast is_last) {
  const MeshView& surface = *mesh.surface.mesh;
  const MeshPoint goal = mesh.end_of(mesh.edges[wall]);
  for (uint32_t part = mesh.surface.walls[wall];;) {
    const MeshEdge& edge = surface.edges[part];
    const MeshPoint end = surface.end_of(edge);
    // The last test keeps a damaged mesh from leading round in a circle.
    if (is_last(edge) || end == goal || dot(end - edge.from, goal - mesh.edges[wall].from) <= 0)
      return edge;
    part = last_edge_around(surface, edge.next, false);
  }
}

/// Searches the mesh's surface. Returns kNoFace only if the spot is outside its own face.
uint32_t find_face_under(const MeshView& mesh, MeshSpot spot);

/// The spot of `mesh.detail()` that is this spot of `mesh`.
PF_INLINE MeshSpot spot_under(const MeshView& mesh, MeshSpot spot) {
  if (mesh.surface.mesh == nullptr) return spot;
  return {spot.at, spot.below != kNoFace ? spot.below : find_face_under(mesh, spot)};
}

/// The height over `point` of the plane through the vertices that three edges leave.
PF_INLINE double height_in_plane(const MeshView& mesh, const MeshEdge& a, const MeshEdge& b,
                                 const MeshEdge& c, MeshPoint point) {
  const auto area = static_cast<double>(side_of(a.from, b.from, c.from));
  const double base = mesh.height_of(a);
  const auto share_of_b = static_cast<double>(side_of(point, c.from, a.from)) / area;
  const auto share_of_c = static_cast<double>(side_of(point, a.from, b.from)) / area;
  return base + (mesh.height_of(b) - base) * share_of_b + (mesh.height_of(c) - base) * share_of_c;
}

/// The same place in the mesh that a changed one was made from.
MeshSpot spot_in_base(const MeshView& mesh, MeshSpot spot);
double height_in_base(const MeshView& mesh, MeshSpot spot);

/// A face need not be plane, so it is taken as a fan of triangles from its first vertex.
double height_in_fan(const MeshView& mesh, MeshSpot spot);

/// The height of the spot's own face, whether or not the mesh has a surface.
PF_INLINE double height_in_face(const MeshView& mesh, MeshSpot spot) {
  if (mesh.heights.empty()) return 0;
  if (mesh.overlay.base != nullptr) return height_in_base(mesh, spot);
  const std::span<const MeshEdge> edges = mesh.edges_of(spot.face);
  return edges.size() == 3 ? height_in_plane(mesh, edges[0], edges[1], edges[2], spot.at)
                           : height_in_fan(mesh, spot);
}

double height_at(const MeshView& mesh, MeshSpot spot);

inline pf_position position_of(const MeshView& mesh, MeshSpot spot) {
  return mesh.lattice.to_source(spot.at, height_at(mesh, spot));
}

}  // namespace pf::rt
