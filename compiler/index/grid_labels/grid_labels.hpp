#pragma once

#include "compiler/index/labels/region_labels.hpp"
#include "runtime/grid/index/subgoals.hpp"

namespace pf::compiler {

/// Merges the subgoals' labels for each region of the grid.
RegionLabels label_grid(const rt::GridView& grid, const rt::Subgoals& subgoals, HubLabels labels,
                        const Progress::Report& report);

/// What `label_grid` would make, judged from a sample of the regions. The sample is small, and
/// the estimate rough, if `meter` is far from affording the work.
LabelEstimate estimate_grid_labels(const rt::GridView& grid, const rt::Subgoals& subgoals,
                                   const HubLabels& labels, WorkMeter& meter);

}  // namespace pf::compiler
