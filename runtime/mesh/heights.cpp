#include "runtime/mesh/heights.hpp"

namespace pf::rt {

[[gnu::noinline, gnu::flatten]] uint32_t find_face_under(const MeshView& mesh, MeshSpot spot) {
  const MeshView& surface = *mesh.surface.mesh;
  for (const uint32_t face : surface.grid.at(spot.at)) {
    if (!face_holds(surface, face, spot.at)) continue;
    for (const uint32_t over : mesh.surface.over(face)) {
      if (over == spot.face) return face;
    }
  }
  return kNoFace;
}

[[gnu::noinline]] double height_in_fan(const MeshView& mesh, MeshSpot spot) {
  const std::span<const MeshEdge> edges = mesh.edges_of(spot.face);
  size_t chosen = 1;
  for (size_t i = 1; i + 1 < edges.size(); ++i) {
    if (side_of(edges[0].from, edges[i].from, edges[i + 1].from) == 0) continue;
    chosen = i;
    if (side_of(edges[0].from, edges[i + 1].from, spot.at) <= 0) break;
  }
  return height_in_plane(mesh, edges[0], edges[chosen], edges[chosen + 1], spot.at);
}

[[gnu::flatten]] double height_at(const MeshView& mesh, MeshSpot spot) {
  const MeshSpot below = spot_under(mesh, spot);
  return below.face != kNoFace ? height_in_face(mesh.detail(), below) : height_in_fan(mesh, spot);
}

}  // namespace pf::rt
