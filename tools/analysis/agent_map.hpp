#pragma once

#include "pf/pf.hpp"
#include "runtime/api/map.hpp"

namespace pf::compiler {

/// An open map as one of its agents sees it.
struct AgentMap {
  const Map& map;
  uint32_t agent = 0;

  pf_map_kind kind() const { return map.get()->kind; }
  const rt::Agent& baked() const { return map.get()->agents[agent]; }
  const rt::GridView& grid() const { return baked().grid.view; }
  const rt::MeshView& mesh() const { return baked().mesh.merged; }
  bool directed() const {
    return baked().grid.directed || baked().graph.directed || baked().mesh.directed;
  }
  bool supports(Method method) const { return map.supports(method, agent); }
};

}  // namespace pf::compiler
