#pragma once

#include "runtime/mesh/mesh_view.hpp"

namespace pf::rt {

/// Whether the straight line between the two can be walked, ending on the right floor. It may graze
/// walls, but not squeeze between two that touch.
bool in_sight(const MeshView& mesh, MeshSpot from, MeshSpot to);

/// A point of a path, in the source's coordinates.
struct MeshWaypoint {
  pf_position position;
  uint32_t link = kNoMeshLink;  ///< The id of the link that the path takes from here.
};

/// Whether a path can be followed as the mesh and its overlay are now.
bool is_walkable(const MeshView& mesh, std::span<const MeshWaypoint> path);

}  // namespace pf::rt
