#pragma once

#include "pf/compiler/mesh_map.hpp"

namespace pf::compiler {

/// The same ground in fewer, larger convex faces, which searches cross faster. Only faces in one
/// plane are merged, so heights stay right. A merged face has the source number of one of its
/// parts.
MeshMap merge_faces(const MeshMap& map);

}  // namespace pf::compiler
