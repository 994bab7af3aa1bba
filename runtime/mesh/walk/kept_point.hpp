// A kept point remembers a face of the mesh's detail. That hint is believed only if the face is
// open, holds the point and is at its height, so commits, other maps and stray bytes cost a lookup
// and do no harm.
#pragma once

#include "runtime/mesh/locate.hpp"

namespace pf::rt {

/// `spot` is on `detail`.
PF_INLINE pf_mesh_point keep(const MeshView& detail, MeshSpot spot) {
  return {detail.lattice.to_source(spot.at, height_in_face(detail, spot)), spot.face};
}

/// The point's spot on `detail`, with no face if it is not on open ground.
PF_INLINE MeshSpot recall(const MeshView& detail, const pf_mesh_point& point) {
  const std::optional<MeshPoint> at = point_within(detail, point.position);
  if (at && point.hint < detail.face_count() &&
      stands_on(detail, {*at, point.hint}, point.position, 0)) [[likely]] {
    return {*at, point.hint};
  }
  const MeshSpots spots = locate(detail, point.position);
  return spots.empty() ? MeshSpot{{}, kNoFace} : spots.front();
}

}  // namespace pf::rt
