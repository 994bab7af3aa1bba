#pragma once

#include <tuple>

#include "runtime/grid/blocks/block_solver.hpp"
#include "runtime/grid/blocks/block_targets.hpp"
#include "runtime/grid/goals/cheapest_place.hpp"
#include "runtime/grid/hpa/hpa_solver.hpp"
#include "runtime/grid/index/grid_targets.hpp"
#include "runtime/grid/index/index_solvers.hpp"
#include "runtime/grid/search/online_solver.hpp"
#include "runtime/grid/trees/tree_solver.hpp"

namespace pf::rt {

struct GridKind : GridContext {
  using Solvers = std::tuple<GridLabelSolver, GridChSolver, GridOnlineSolver, GridBlockSolver,
                             GridHpaSolver, GridTreeSolver>;
  using StraightTargets = GridTargets;
  using FloodTargets = BlockTargets;
  static constexpr std::array kAutomatic{PF_LABELS, PF_CH, PF_JPS, PF_BLOCK_ASTAR};
  static constexpr pf_method kAreaMethod = PF_BLOCK_ASTAR;

  bool needs_area_solver() const { return can_flood(); }
  template <class Price>
  bool choose_in_area(Place start, bool or_closest, Price price) {
    return find_cheapest_place(*this, start, or_closest, price);
  }
};

}  // namespace pf::rt
