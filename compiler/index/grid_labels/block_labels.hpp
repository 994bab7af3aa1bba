#pragma once

#include "compiler/index/labels/region_labels.hpp"
#include "runtime/grid/index/subgoals.hpp"

namespace pf::compiler {

/// Merges the subgoals' labels for each block of the grid.
RegionLabels label_blocks(const rt::GridView& grid, const rt::Subgoals& subgoals, HubLabels labels,
                          const Progress::Report& report);

/// What `label_blocks` would make, judged from a sample of the blocks.
LabelEstimate estimate_block_labels(const rt::GridView& grid, const rt::Subgoals& subgoals,
                                    const HubLabels& labels);

}  // namespace pf::compiler
