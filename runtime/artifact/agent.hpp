#pragma once

#include <optional>

#include "runtime/artifact/container.hpp"
#include "runtime/graph/baked_graph.hpp"
#include "runtime/grid/baked_grid.hpp"
#include "runtime/grid/subgoals.hpp"
#include "runtime/hierarchy/hierarchy.hpp"
#include "runtime/hpa/hpa_view.hpp"
#include "runtime/labels/labels.hpp"
#include "runtime/mesh/baked_mesh.hpp"
#include "runtime/trees/trees.hpp"

namespace pf::rt {

/// One kind of unit's view of a map, and its indexes. Only the part for the map's kind is set.
struct Agent {
  const char* name = "default";
  double size = 1;

  BakedGrid grid;
  GridView ground;  ///< What `grid` is derived from, if the agent is larger than a cell.
  Subgoals subgoals;
  BakedGraph graph;
  BakedMesh mesh;

  std::optional<Hierarchy> hierarchy;
  std::optional<Labels> labels;
  std::optional<Trees> trees;
  HpaView hpa;  ///< On a grid made in play: at most a layout, for worlds to fill.
};

/// Binds the sections of the agent at `index`. False if they are damaged.
[[nodiscard]] bool read_agent(const Container& container, uint32_t index, Agent& agent);

}  // namespace pf::rt
