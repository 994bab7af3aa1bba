#pragma once

#include "runtime/core/agent.hpp"
#include "runtime/mesh/baked_mesh.hpp"

namespace pf::rt {

struct MeshAgent : Agent {
  BakedMesh mesh;

  Features features() const { return index_features() | kHasCoordinates | kHasFaces; }
};

/// Binds the mesh and its indexes. False if they are damaged.
[[nodiscard]] bool read_agent(const AgentSections& sections, MeshAgent& agent);

}  // namespace pf::rt
