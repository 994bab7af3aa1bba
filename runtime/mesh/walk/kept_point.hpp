// A kept point remembers a face of the mesh's detail. That hint is believed only if the face is
// open, holds the point and is at its height, so commits, other maps and stray bytes cost a lookup
// and do no harm.
#pragma once

#include "runtime/mesh/locate.hpp"

namespace pf::rt {

/// `spot` is on `detail`.
inline pf_mesh_point keep(const MeshView& detail, MeshSpot spot) {
  return {detail.lattice.to_source(spot.at, height_in_face(detail, spot)), spot.face};
}

/// The point's spot on `detail`, with no face if it is not on open ground.
inline MeshSpot recall(const MeshView& detail, const pf_mesh_point& point) {
  const RealPoint steps = detail.lattice.to_steps(point.position);
  if (point.hint < detail.face_count() && steps.x > -0.5 && steps.y > -0.5 &&
      steps.x <= kLatticeSide && steps.y <= kLatticeSide) {
    const MeshSpot spot{rounded(steps), point.hint};
    if (depth_in(detail, spot.face, spot.at) >= 0 && !detail.is_closed(spot.face) &&
        rise_to(detail, spot, point.position) <= kSnapSteps) {
      return spot;
    }
  }
  const MeshSpots spots = locate(detail, point.position);
  return spots.empty() ? MeshSpot{{}, kNoFace} : spots.front();
}

}  // namespace pf::rt
