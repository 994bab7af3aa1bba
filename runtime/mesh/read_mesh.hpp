#pragma once

#include "runtime/base/lazy.hpp"
#include "runtime/core/agent.hpp"
#include "runtime/mesh/baked_mesh.hpp"
#include "runtime/mesh/hpa/mesh_clusters.hpp"

namespace pf::rt {

struct MeshAgent : Agent {
  BakedMesh mesh;
  bool has_hpa = false;
  Lazy<MeshClusters> clusters;

  Features features() const {
    return index_features() | kHasCoordinates | (mesh.areas.weighted ? 0 : kHasFaces) |
           (has_hpa ? kHasHpa : 0);
  }
};

/// Binds the mesh and its indexes. False if they are damaged.
[[nodiscard]] bool read_agent(const AgentSections& sections, MeshAgent& agent);

}  // namespace pf::rt
