#pragma once

#include "compiler/base/node_heap.hpp"
#include "pf/pf.hpp"
#include "runtime/api/artifact_view.hpp"

namespace pf::compiler {

inline pf_map_kind kind_of(const rt::ArtifactView& view) {
  return !view.grids.empty() ? PF_GRID : !view.graphs.empty() ? PF_GRAPH : PF_MESH;
}

/// An open map as one of its agents sees it.
struct AgentMap {
  const Map& map;
  uint32_t agent = 0;

  rt::ArtifactView view() const { return rt::view_of(map.get()); }

  pf_map_kind kind() const { return kind_of(view()); }
  const rt::Agent& baked() const { return view().agent(agent); }
  // Each of these is for one kind of map.
  const rt::GridAgent& grid_agent() const { return view().grids[agent]; }
  const rt::MeshAgent& mesh_agent() const { return view().meshes[agent]; }
  const rt::GridView& grid() const { return grid_agent().grid.view; }
  /// Builds them if no query has yet.
  const rt::GridClusters& clusters() const {
    const rt::GridClusters* built = grid_agent().clusters.get(grid());
    require_memory(built != nullptr);
    return *built;
  }
  const rt::BakedGraph& graph() const { return view().graphs[agent].graph; }
  const rt::MeshView& mesh() const { return mesh_agent().mesh.merged; }

  bool directed() const {
    if (kind() == PF_GRID) return grid_agent().grid.directed;
    return kind() == PF_GRAPH ? graph().directed : mesh_agent().mesh.directed;
  }
  bool supports(Method method) const { return map.supports(method, agent); }
};

}  // namespace pf::compiler
