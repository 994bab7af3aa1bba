#pragma once

#include "runtime/core/solver_base.hpp"
#include "runtime/grid/grid_context.hpp"
#include "runtime/grid/links.hpp"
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
    return context_->path.take([&](std::span<Cell> points, std::span<uint32_t> link_ids) {
      const size_t count = trees().waypoints(route_, ends_[kForward], ends_[kBackward], points);
      std::fill_n(link_ids.begin(), std::min(count, link_ids.size()), kNoLink);
      return count;
    });
  }

 private:
  GridTrees trees() const { return {*context_->agent().trees, context_->base().open.rows}; }

  TreeRoute route_;
};

}  // namespace pf::rt
