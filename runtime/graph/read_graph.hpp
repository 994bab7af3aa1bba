#pragma once

#include "runtime/core/agent.hpp"
#include "runtime/graph/baked_graph.hpp"

namespace pf::rt {

struct GraphAgent : Agent {
  BakedGraph graph;

  Features features() const {
    return index_features() | kHasArcs | (graph.coordinates.points.empty() ? 0 : kHasCoordinates);
  }
};

/// Binds the graph and its indexes. False if they are damaged.
[[nodiscard]] bool read_agent(const AgentSections& sections, GraphAgent& agent);

}  // namespace pf::rt
