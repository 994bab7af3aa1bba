#include "runtime/mesh/heights.hpp"

#include "runtime/mesh/locate.hpp"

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

// A piece may stand a step or two outside its face.
MeshSpot spot_in_base(const MeshView& mesh, MeshSpot spot) {
  const uint32_t whole = mesh.whole_face(spot.face);
  if (whole == spot.face || depth_in(mesh, whole, spot.at) >= 0)
    return {spot.at, whole, spot.below};
  return {settle(mesh, whole, nearest_in_face(mesh, whole, real(spot.at))), whole};
}

[[gnu::noinline]] double height_in_base(const MeshView& mesh, MeshSpot spot) {
  return height_at(*mesh.overlay.base, spot_in_base(mesh, spot));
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
