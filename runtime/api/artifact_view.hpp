#pragma once

#include "runtime/graph/read_graph.hpp"
#include "runtime/grid/read_grid.hpp"
#include "runtime/mesh/read_mesh.hpp"

namespace pf::rt {

/// A read-only view of an open map, for tools that check, draw or describe it.
struct ArtifactView {
  /// By agent. Only the list for the map's kind has any.
  std::span<const GridAgent> grids;
  std::span<const GraphAgent> graphs;
  std::span<const MeshAgent> meshes;
  const Container* container;  ///< Null for a grid that was made in play.
  size_t file_bytes;           ///< Zero unless the map was opened from a file.

  size_t agent_count() const { return grids.size() + graphs.size() + meshes.size(); }
  const Agent& agent(size_t index) const {
    if (!grids.empty()) return grids[index];
    if (!graphs.empty()) return graphs[index];
    return meshes[index];
  }
};

/// Valid while the map is open.
ArtifactView view_of(const pf_map* map);

}  // namespace pf::rt
