#pragma once

#include <optional>

#include "runtime/artifact/container.hpp"
#include "runtime/graph/baked_graph.hpp"
#include "runtime/grid/baked_grid.hpp"
#include "runtime/grid/subgoals.hpp"
#include "runtime/hierarchy/hierarchy.hpp"
#include "runtime/labels/labels.hpp"

namespace pf::rt {

/// One kind of unit's view of a map, and its indexes. Only the part for the map's kind is set.
struct Agent {
  const char* name = "default";
  double size = 1;

  BakedGrid grid;
  Subgoals subgoals;
  BakedGraph graph;

  std::optional<Hierarchy> hierarchy;
  std::optional<Labels> labels;
};

/// Binds the sections of the agent at `index`. False if they are damaged.
[[nodiscard]] bool read_agent(const Container& container, uint32_t index, Agent& agent);

}  // namespace pf::rt
