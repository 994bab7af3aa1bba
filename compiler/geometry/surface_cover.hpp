#pragma once

#include "compiler/lower/graph.hpp"
#include "runtime/mesh/mesh_view.hpp"

namespace pf::compiler {

/// The arrays of an `rt::MeshSurface`.
struct SurfaceCover {
  Lists<uint32_t> faces;
  std::vector<uint32_t> walls;
};

/// Both meshes have the same ground, and the edges of `merged` must still name the vertices of
/// `surface`.
SurfaceCover cover_surface(const rt::MeshView& merged, const rt::MeshView& surface);

}  // namespace pf::compiler
