#pragma once

#include "runtime/core/solver_base.hpp"
#include "runtime/grid/blocks/block_astar.hpp"
#include "runtime/grid/blocks/descent.hpp"
#include "runtime/grid/grid_context.hpp"

namespace pf::rt {

class GridBlockSolver : public SolverBase<GridContext> {
 public:
  static constexpr Family kFamily = Family::kBlocks;

  bool allocate(GridContext& context) {
    context_ = &context;
    return context.reserve_blocks() && context.reserve_best_path();
  }
  void begin(const Task<Cell>& task) {
    SolverBase::begin(task);
    search_.begin(context_->blocks, task.start, task.goal);
  }
  pf_status advance(uint64_t work_budget) {
    const pf_status status = search_.advance(work_budget);
    cost_ = search_.cost();
    return status;
  }
  pf_status trace(size_t /*wanted_points*/) {
    context_->path.start_at(ends_[kForward]);
    return descend(context_->blocks, context_->path).status;
  }
  Effort effort() const { return Effort::of(context_->blocks); }

 private:
  BlockAStar search_;
};

}  // namespace pf::rt
