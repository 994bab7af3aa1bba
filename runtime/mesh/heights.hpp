// The ground's height at a spot, and the way between merged faces and the surface under them.
#pragma once

#include <algorithm>

#include "runtime/mesh/mesh_view.hpp"

namespace pf::rt {

/// The spot of `mesh` that is this spot of `mesh.detail()`. It has no face only in a damaged mesh.
inline MeshSpot spot_over(const MeshView& mesh, MeshSpot below) {
  if (mesh.surface.mesh == nullptr) return below;
  for (const uint32_t face : mesh.surface.over(below.face)) {
    if (depth_in(mesh, face, below.at) >= 0) return {below.at, face, below.face};
  }
  return {below.at, kNoFace};
}

/// The spot of `mesh.detail()` that is this spot of `mesh`. It has no face only if the point is
/// outside its own.
MeshSpot spot_under(const MeshView& mesh, MeshSpot spot);

/// The height over `point` of the plane through the vertices that three edges leave.
inline double height_in_plane(const MeshView& mesh, const MeshEdge& a, const MeshEdge& b,
                              const MeshEdge& c, MeshPoint point) {
  const auto area = static_cast<double>(side_of(a.from, b.from, c.from));
  const double base = mesh.height_of(a);
  const auto share_of_b = static_cast<double>(side_of(a.from, point, c.from)) / area;
  const auto share_of_c = static_cast<double>(side_of(a.from, b.from, point)) / area;
  return base + (mesh.height_of(b) - base) * share_of_b + (mesh.height_of(c) - base) * share_of_c;
}

/// A face need not be plane, so it is taken as a fan of triangles from its first vertex.
inline double height_in_face(const MeshView& mesh, MeshSpot spot) {
  if (mesh.heights.empty()) return 0;
  const std::span<const MeshEdge> edges = mesh.edges_of(spot.face);
  size_t chosen = 1;
  for (size_t i = 1; edges.size() > 3 && i + 1 < edges.size(); ++i) {
    if (side_of(edges[0].from, edges[i].from, edges[i + 1].from) == 0) continue;
    chosen = i;
    if (side_of(edges[0].from, edges[i + 1].from, spot.at) <= 0) break;
  }
  return height_in_plane(mesh, edges[0], edges[chosen], edges[chosen + 1], spot.at);
}

double height_at(const MeshView& mesh, MeshSpot spot);

inline pf_position position_of(const MeshView& mesh, MeshSpot spot) {
  return mesh.lattice.to_source(spot.at, height_at(mesh, spot));
}

}  // namespace pf::rt
