// The faces that the mesh's grid lists near a point.
#pragma once

#include "runtime/mesh/mesh_view.hpp"

namespace pf::rt {

/// The nearest point within the mesh's extent.
inline RealPoint clamped(const MeshView& mesh, RealPoint point) {
  return {std::clamp<double>(point.x, 0, mesh.extent.x),
          std::clamp<double>(point.y, 0, mesh.extent.y)};
}

/// Calls `visit` with the faces of each grid cell that the box touches, some more than once.
template <class Visit>
void for_each_face_in_box(const MeshView& mesh, RealPoint least, RealPoint most, Visit visit) {
  const FaceGrid& grid = mesh.grid;
  const MeshPoint low = rounded(clamped(mesh, least));
  const MeshPoint high = rounded(clamped(mesh, most));
  for (int32_t row = low.y >> grid.shift; row <= high.y >> grid.shift; ++row) {
    for (int32_t column = low.x >> grid.shift; column <= high.x >> grid.shift; ++column) {
      for (const uint32_t face : grid.at(column, row)) visit(face);
    }
  }
}

template <class Visit>
void for_each_face_in_box(const MeshView& mesh, RealPoint centre, double reach, Visit visit) {
  const RealPoint half{reach, reach};
  for_each_face_in_box(mesh, centre - half, centre + half, visit);
}

}  // namespace pf::rt
