// HPA* on a grid. The planner in core/hpa chooses a chain of blocks, and this turns it into steps.
//
// Refining sweeps those blocks once, against the direction of travel, and hands on whole borders.
// So the path is the best one through them, and need not touch an entrance. It goes a leg at a
// time, and each leg stops short of the entrance that it aims at. A short trip is searched exactly,
// which is as fast there, and is where a detour would show most.
#pragma once

#include "runtime/core/solver_base.hpp"
#include "runtime/grid/blocks/block_astar.hpp"
#include "runtime/grid/grid_context.hpp"

namespace pf::rt {

class GridHpaSolver : public SolverBase<GridContext> {
 public:
  static constexpr Family kFamily = Family::kHpa;

  bool allocate(GridContext& context);
  void begin(const Task<Cell>& task);
  pf_status advance(uint64_t work_budget);
  /// The last point may still move, so a prefix needs a third.
  bool has_prefix() const { return path_.points().size() > 2; }
  /// Keeps the path so far if it can still be walked, and plans the rest again.
  bool carry_on(uint64_t commit_count);
  pf_status trace(size_t wanted_points);
  Effort effort() const { return effort_; }

 private:
  pf_status start();
  /// PF_IN_PROGRESS if the trip is not short after all.
  pf_status search_exactly();
  pf_status plan();
  pf_status refine_leg();
  void sweep_hop(size_t hop);
  Cell exit_of(size_t hop) const;
  pf_status walk_down(Cost stop_at);
  void count_effort() {
    effort_.expanded += blocks_->expanded();
    effort_.generated += blocks_->generated();
  }

  const GridClusters* clusters_ = nullptr;
  BlockSearch* blocks_ = nullptr;
  BlockSearch small_blocks_;  ///< If the clusters are smaller than the context's blocks.
  Planner planner_;
  GridPath path_;  ///< The context's may be changed between slices.

  pf_status status_ = PF_NO_PATH;
  bool started_ = false;
  size_t next_hop_ = 0;  ///< Where the path is thought to have got to.
  size_t leg_hops_ = 0;
  Cost walked_ = 0;
  Effort effort_;
};

}  // namespace pf::rt
