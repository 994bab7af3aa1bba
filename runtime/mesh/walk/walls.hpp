// What an agent asks about the walls around it.
#pragma once

#include <optional>

#include "runtime/mesh/reach.hpp"

namespace pf::rt {

struct WallHit {
  MeshSpot spot;     ///< If it names a face of the surface, only that one is sure to hold it.
  RealPoint normal;  ///< A unit vector that points away from the wall; zero if none was hit.
};

/// Goes straight towards `target`, which may be any finite point, as far as the first wall. A
/// target that is no more than `snap` steps behind that wall counts as reached.
WallHit cast_ray(const MeshView& mesh, MeshSpot from, RealPoint target, double snap);

/// Goes towards `target`, and along any wall in the way for as long as that leads nearer to it. A
/// line that clips a corner by no more than `snap` steps goes round it.
MeshSpot slide(const MeshView& mesh, MeshSpot from, RealPoint target, double snap);

/// The nearest point of a wall on the same floor, if it is no more than `radius` steps away.
std::optional<WallHit> nearest_wall(const MeshView& mesh, MeshSpot from, double radius,
                                    MeshReach& flood);

}  // namespace pf::rt
