#pragma once

#include "runtime/core/solver_base.hpp"
#include "runtime/grid/grid_context.hpp"
#include "runtime/grid/trees/grid_trees.hpp"

namespace pf::rt {

class GridTreeSolver : public SolverBase<GridContext> {
 public:
  static constexpr Family kFamily = Family::kTrees;

  bool allocate(GridContext& context) {
    context_ = &context;
    return context.reserve_searched_path();
  }
  pf_status advance(uint64_t /*work_budget*/) {
    route_ = trees().route(ends_[kForward], ends_[kBackward]);
    return found(route_.cost);
  }
  pf_status trace(size_t /*wanted_points*/) {
    return context_->path.take(
        [&](std::span<Cell> points) {
          return trees().waypoints(route_, ends_[kForward], ends_[kBackward], points);
        },
        [](std::span<pf_link_use>) { return size_t{0}; });
  }

 private:
  GridTrees trees() const { return {*context_->agent().trees, context_->base().open.rows}; }

  TreeRoute route_;
};

}  // namespace pf::rt
