#pragma once

#include "runtime/core/agent.hpp"
#include "runtime/grid/baked_grid.hpp"
#include "runtime/grid/clutter.hpp"
#include "runtime/grid/hpa/grid_clusters.hpp"
#include "runtime/grid/index/subgoals.hpp"

namespace pf::rt {

struct GridAgent : Agent {
  BakedGrid grid;
  GridView ground;       ///< What `grid` is derived from, if the agent is larger than a cell.
  LinkIndex link_index;  ///< Of an artifact's links.
  Subgoals subgoals;
  bool has_hpa = false;
  LazyClusters clusters;
  LazyClutter clutter;

  bool suits_jumps() const { return clutter.suits_jumps(grid.view.open.rows); }
  Features features() const {
    return index_features() | step_features(grid.view) | (has_hpa ? kHasHpa : 0);
  }
  static Features step_features(const GridView& grid) {
    if (grid.moves == Moves::kAnyAngle) return kHasCoordinates;
    return kHasCoordinates | kHasArcs | kHasSteps |
           (grid.terrain == nullptr && grid.step_masks == nullptr ? kHasUniformSteps : 0);
  }
};

/// Binds the grid and its indexes. False if they are damaged.
[[nodiscard]] bool read_agent(const AgentSections& sections, GridAgent& agent);

}  // namespace pf::rt
