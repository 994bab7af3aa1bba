#pragma once

#include "runtime/grid/blocks/block_search.hpp"

namespace pf::rt {

/// In a work budget, visiting a block counts as this many nodes, which take about as long.
inline constexpr uint64_t kNodesPerVisit = 8;

/// Visits blocks until none can beat `cost`, which `on_visit(block)` lowers. Returns PF_OK,
/// PF_NO_PATH, PF_IN_PROGRESS or PF_OUT_OF_NODES.
template <class OnVisit>
pf_status advance_until(BlockSearch& blocks, const Cost& cost, uint64_t work_budget,
                        OnVisit on_visit) {
  for (; blocks.least_key() < cost; work_budget -= std::min(work_budget, kNodesPerVisit)) {
    if (work_budget == 0) return PF_IN_PROGRESS;
    on_visit(blocks.visit_best());
    if (blocks.overflowed()) return PF_OUT_OF_NODES;
  }
  return cost == kNoCost ? PF_NO_PATH : PF_OK;
}

/// Runs a block search between two open cells. It searches backward, so that walking down the costs
/// gives the path from its start.
class BlockAStar {
 public:
  void begin(BlockSearch& blocks, Cell start, Cell goal) {
    blocks_ = &blocks;
    home_ = blocks.layout().home(start);
    index_ = BlockField::index(blocks.layout().cells(home_), start);
    cost_ = kNoCost;
    blocks.begin(kBackward, blocks.heuristic_for(kBackward, goal, start));
    blocks.seed(goal);
  }

  pf_status advance(uint64_t work_budget) {
    return advance_until(*blocks_, cost_, work_budget, [&](BlockId block) {
      if (block == home_) cost_ = blocks_->field_of(home_).at(index_);
    });
  }
  Cost cost() const { return cost_; }

 private:
  BlockSearch* blocks_ = nullptr;
  BlockId home_ = 0;  ///< Of the start.
  size_t index_ = 0;
  Cost cost_ = kNoCost;
};

}  // namespace pf::rt
