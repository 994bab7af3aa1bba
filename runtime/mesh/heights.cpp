#include "runtime/mesh/heights.hpp"

namespace pf::rt {

MeshSpot spot_under(const MeshView& mesh, MeshSpot spot) {
  if (mesh.surface.mesh == nullptr) return spot;
  if (spot.below != kNoFace) return {spot.at, spot.below};
  const MeshView& surface = *mesh.surface.mesh;
  for (const uint32_t face : surface.grid.at(spot.at)) {
    if (depth_in(surface, face, spot.at) < 0) continue;
    for (const uint32_t over : mesh.surface.over(face)) {
      if (over == spot.face) return {spot.at, face};
    }
  }
  return {spot.at, kNoFace};
}

double height_at(const MeshView& mesh, MeshSpot spot) {
  const MeshSpot below = spot_under(mesh, spot);
  return below.face != kNoFace ? height_in_face(mesh.detail(), below) : height_in_face(mesh, spot);
}

}  // namespace pf::rt
