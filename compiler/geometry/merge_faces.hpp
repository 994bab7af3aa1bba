#pragma once

#include "pf/compiler/mesh_map.hpp"
#include "runtime/mesh/mesh_view.hpp"

namespace pf::compiler {

/// The same ground, as seen from above, in fewer and larger convex faces, which searches cross
/// faster. Faces are merged whatever their slope, so only the vertices' heights are still right.
/// `mesh` is the tables of `map`, and the result's vertices have the numbers that they have there.
MeshMap merge_faces(const MeshMap& map, const rt::MeshView& mesh);
MeshMap merge_faces(const MeshMap& map);

}  // namespace pf::compiler
