#pragma once

#include "runtime/mesh/mesh_view.hpp"

namespace pf::rt {

/// Lists the open ground of `mesh` as triangles that follow its heights, and returns how many there
/// are even if they do not fit. `unmerged` has the source's faces, and gives their numbers.
size_t list_triangles(const MeshView& mesh, const MeshView& unmerged,
                      std::span<pf_mesh_triangle> out);

}  // namespace pf::rt
