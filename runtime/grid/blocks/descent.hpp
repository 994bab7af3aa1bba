// Reads a path out of a block search, by stepping to a neighbour whose cost accounts for the step.
#pragma once

#include "runtime/grid/blocks/block_search.hpp"
#include "runtime/grid/grid_path.hpp"

namespace pf::rt {

/// The direction from `cell`, which costs `cost`, towards the seeds by a step within the block;
/// kNone if there is none.
Direction step_down(const BlockGround& ground, Side side, const BlockField& field, Cell cell,
                    Cost cost);

struct Descent {
  pf_status status;  ///< PF_OK, PF_OUT_OF_NODES if the path has no room, or PF_DAMAGED.
  Cost cost;         ///< Of the steps and links that were taken.
};

/// Extends `path` down the costs, until no more than `stop_at` is left. That is the direction of
/// travel if the search is backward.
Descent descend(BlockSearch& search, GridPath& path, Cost stop_at = 0);

}  // namespace pf::rt
