#pragma once

#include "runtime/core/solver_base.hpp"
#include "runtime/grid/goals/area_search.hpp"
#include "runtime/grid/grid_context.hpp"

namespace pf::rt {

class GridBlockSolver : public SolverBase<GridContext> {
 public:
  static constexpr Family kFamily = Family::kBlocks;

  bool allocate(GridContext& context) {
    context_ = &context;
    return context.reserve_blocks() && context.reserve_best_path();
  }
  void begin(const Task<Cell>& task);
  /// Towards the context's area.
  void begin_area(Cell start, bool or_closest);
  pf_status advance(uint64_t work_budget);
  bool carry_on(uint64_t commit_count) const;
  pf_status trace(size_t wanted_points);
  Effort effort() const { return Effort::of(context_->blocks); }

 private:
  BlockAStar to_cell_;
  AreaSearch to_area_;
  bool seeks_area_ = false;
  Cost cost_scale_ = 0;  ///< Of the grid, when the search began.
};

}  // namespace pf::rt
