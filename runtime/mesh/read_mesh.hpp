#pragma once

#include "runtime/artifact/section.hpp"
#include "runtime/mesh/baked_mesh.hpp"

namespace pf::rt {

/// One agent's sections. All but the first may be absent.
struct MeshSections {
  SectionBytes mesh, hierarchy, connector, labels;
};

[[nodiscard]] bool read_mesh(const MeshSections& sections, BakedMesh& mesh);

}  // namespace pf::rt
