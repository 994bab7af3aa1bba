#pragma once

#include "runtime/mesh/mesh_view.hpp"

namespace pf::rt {

/// Whether the straight line between the two can be walked, ending on the right floor. It may graze
/// walls, but not squeeze between two that touch.
bool in_sight(const MeshView& mesh, MeshSpot from, MeshSpot to);

}  // namespace pf::rt
