// Finds the cheapest place of a goal area. A block search runs forward from the start, and each
// block that it visits offers its places. The heuristic aims at the area's centre, less its radius.
#pragma once

#include "runtime/grid/blocks/block_astar.hpp"
#include "runtime/grid/goals/goal_area.hpp"

namespace pf::rt {

class AreaSearch {
 public:
  /// `area` must outlive the search. With `or_closest`, a search that reaches no place of the area
  /// ends at the cell nearest to it.
  void begin(BlockSearch& blocks, Cell start, const GoalArea& area, bool or_closest);
  /// PF_OK, PF_NO_PATH, PF_IN_PROGRESS or PF_OUT_OF_NODES.
  pf_status advance(uint64_t work_budget);

  Cost cost() const { return cost_; }
  Cell end() const { return end_; }
  /// The heuristic for the grid as it is now.
  BlockHeuristic heuristic() const;

 private:
  void offer_places(BlockId block);
  void take_closest();

  BlockSearch* blocks_ = nullptr;
  const GoalArea* area_ = nullptr;
  bool or_closest_ = false;
  Cell start_{};
  Cell end_{};
  Cost cost_ = kNoCost;
};

}  // namespace pf::rt
