#pragma once

#include "runtime/mesh/reach.hpp"

namespace pf::rt {

/// Any of the ground that a path from `from` can reach, all equally likely. `directed` says that
/// some link goes one way only.
MeshSpot random_reachable_spot(const MeshView& mesh, bool directed, MeshSpot from, uint64_t seed,
                               MeshReach& reach);

/// Likewise for the ground that can be walked to without leaving a circle of `radius` steps.
MeshSpot random_spot_within(const MeshView& mesh, MeshSpot from, double radius, uint64_t seed,
                            MeshReach& flood);

}  // namespace pf::rt
