#pragma once

#include "pf/compiler/mesh_map.hpp"

namespace pf::compiler {

/// Where the centre of a round agent can stand: at least `radius`, in the source's units, from
/// every wall of its own floor. Faces keep their source numbers. Corners are rounded by polygons
/// that stand at most 2% further off. A link's end moves to the nearest ground that is left
/// and in its sight. If there is none within twice the radius, the link is dropped with a note.
MeshMap shrink_mesh(const MeshMap& map, double radius);

}  // namespace pf::compiler
