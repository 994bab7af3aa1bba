#pragma once

#include "compiler/lower/graph.hpp"
#include "runtime/mesh/mesh_view.hpp"

namespace pf::compiler {

/// For each face of `surface`, the faces of `merged` that share some of its ground. Both meshes
/// have the same ground, and the edges of `merged` must still name the vertices of `surface`.
Lists<uint32_t> cover_surface(const rt::MeshView& merged, const rt::MeshView& surface);

}  // namespace pf::compiler
