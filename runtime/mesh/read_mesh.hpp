#pragma once

#include "runtime/artifact/agent.hpp"
#include "runtime/mesh/baked_mesh.hpp"

namespace pf::rt {

/// One agent's sections. All but the first may be absent.
struct MeshSections {
  SectionBytes mesh, hierarchy, connector, labels;
};

/// Binds the mesh, and the agent's indexes. False if they are damaged.
[[nodiscard]] bool read_mesh(const MeshSections& sections, Agent& agent, BakedMesh& mesh);

}  // namespace pf::rt
