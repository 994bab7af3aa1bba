#pragma once

#include "compiler/driver/agent_build.hpp"
#include "pf/compiler/mesh_map.hpp"

namespace pf::compiler {

/// Adds one agent's mesh, shrunk by its radius and with the build's links, and its indexes.
void build_agent(const MeshMap& map, AgentBuild& build);

}  // namespace pf::compiler
