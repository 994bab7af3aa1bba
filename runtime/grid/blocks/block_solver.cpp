#include "runtime/grid/blocks/block_solver.hpp"

#include "runtime/grid/blocks/descent.hpp"

namespace pf::rt {

void GridBlockSolver::begin(const Task<Cell>& task) {
  SolverBase::begin(task);
  seeks_area_ = false;
  cost_scale_ = context_->grid().cost_scale();
  to_cell_.begin(context_->blocks, task.start, task.goal);
}

void GridBlockSolver::begin_area(Cell start, bool or_closest) {
  ends_ = {start, start};
  seeks_area_ = true;
  cost_scale_ = context_->grid().cost_scale();
  to_area_.begin(context_->blocks, start, context_->area, or_closest);
}

pf_status GridBlockSolver::advance(uint64_t work_budget) {
  const pf_status status =
      seeks_area_ ? to_area_.advance(work_budget) : to_cell_.advance(work_budget);
  cost_ = seeks_area_ ? to_area_.cost() : to_cell_.cost();
  if (seeks_area_) context_->area_end = to_area_.end();
  return status;
}

// The search rests on the blocks that it has touched, on its goal, and on its heuristic.
bool GridBlockSolver::carry_on(uint64_t commit_count) const {
  const BlockSearch& blocks = context_->blocks;
  const GoalArea& area = context_->area;
  const Cell start = ends_[kForward];
  // A place depends on the cells around it, as far as the agent is wide.
  const auto reach = static_cast<int32_t>(context_->agent().size) + 1;
  const Rectangle goal = !seeks_area_ || area.is_set() ? Rectangle::between(start, start)
                                                       : area.bounds().grown(reach, reach);
  bool untouched = true;
  const bool known = context_->for_each_change_since(commit_count, [&](const Rectangle& cells) {
    untouched &= cells.clipped_to(goal).empty() && !blocks.has_touched(cells.grown(reach, reach));
  });
  return known && untouched && cost_scale_ == context_->grid().cost_scale() &&
         blocks.heuristic().is_within(
             seeks_area_ ? to_area_.heuristic()
                         : blocks.heuristic_for(kBackward, ends_[kBackward], start));
}

pf_status GridBlockSolver::trace(size_t /*wanted_points*/) {
  GridPath& path = context_->path;
  path.start_at(seeks_area_ ? to_area_.end() : ends_[kForward]);
  if (cost_ == 0) return PF_OK;
  const pf_status status = descend(context_->blocks, path).status;
  if (seeks_area_) path.reverse();
  return status;
}

}  // namespace pf::rt
