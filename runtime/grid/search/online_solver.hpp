#pragma once

#include "runtime/core/solver_base.hpp"
#include "runtime/grid/grid_context.hpp"
#include "runtime/grid/search/grid_search.hpp"

namespace pf::rt {

/// Dijkstra's search, A* and jump point search, which queue single cells.
class GridOnlineSolver : public SolverBase<GridContext> {
 public:
  static constexpr Family kFamily = Family::kBestFirst;

  bool allocate(GridContext& context) {
    context_ = &context;
    return context.reserve_searched_path() &&
           search_.allocate(allocator(), context.grid().width(), context.grid().height(),
                            context.options().node_capacity);
  }
  void begin(const Task<Cell>& task) {
    SolverBase::begin(task);
    CustomEstimate estimate;
    // Jump point search is faster without, as a label query costs more than the jumps it saves.
    if (context_->baked_cost != nullptr && context_->edited() && context_->only_dearer() &&
        !task.method.canonical && context_->options().methods.has(PF_AUTO)) {
      estimate.context = this;
      estimate.cost_to_goal = [](void* solver, Cell cell) {
        auto& self = *static_cast<GridOnlineSolver*>(solver);
        return self.context_->baked_cost(self.context_->baked_solver, cell, self.ends_[kBackward]);
      };
    }
    search_.begin(context_->grid(),
                  {task.method.method, task.weight, context_->options().jump_limit, estimate},
                  task.start, task.goal);
  }
  pf_status advance(uint64_t work_budget) {
    const pf_status status = search_.advance(work_budget);
    return status == PF_OK ? found(search_.cost()) : status;
  }
  pf_status trace(size_t /*wanted_points*/) {
    return context_->path.take([&](std::span<Cell> points, std::span<uint32_t> link_ids) {
      return search_.waypoints(points, link_ids);
    });
  }
  Effort effort() const { return Effort::of(search_); }

 private:
  GridSearch search_;
};

}  // namespace pf::rt
