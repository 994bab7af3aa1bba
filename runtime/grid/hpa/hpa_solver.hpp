#pragma once

#include "runtime/core/solver_base.hpp"
#include "runtime/grid/grid_context.hpp"
#include "runtime/grid/hpa/hpa_search.hpp"

namespace pf::rt {

class GridHpaSolver : public SolverBase<GridContext> {
 public:
  static constexpr Family kFamily = Family::kHpa;

  bool allocate(GridContext& context) {
    context_ = &context;
    return context.reserve_searched_path() &&
           search_.allocate(allocator(), context.hpa().layout, context.grid().links.size(),
                            context.options().node_capacity);
  }
  void begin(const Task<Cell>& task) {
    SolverBase::begin(task);
    planned_ = false;
  }
  pf_status advance(uint64_t work_budget) {
    const uint64_t before = planned_ ? search_.expanded() : 0;
    if (!planned_) {
      const pf_status status =
          search_.plan(context_->grid(), context_->hpa(), ends_[kForward], ends_[kBackward]);
      if (status != PF_OK) return status;
      planned_ = true;
    }
    // A leg within one cluster expands no entrance, so each leg counts as a node too.
    pf_status status = search_.refine_leg();
    for (uint64_t legs = 1;
         status == PF_IN_PROGRESS && legs + search_.expanded() - before < work_budget; ++legs) {
      status = search_.refine_leg();
    }
    cost_ = search_.cost();
    return status;
  }
  bool has_prefix() const { return planned_; }
  pf_status trace(size_t /*wanted_points*/) {
    return context_->path.take([&](std::span<Cell> points, std::span<uint32_t> link_ids) {
      const size_t count = search_.waypoints().size();
      std::copy_n(search_.waypoints().begin(), std::min(count, points.size()), points.begin());
      std::copy_n(search_.link_ids().begin(), std::min(count, link_ids.size()), link_ids.begin());
      return count;
    });
  }
  Effort effort() const { return Effort::of(search_); }

 private:
  HpaSearch search_;
  bool planned_ = false;
};

}  // namespace pf::rt
