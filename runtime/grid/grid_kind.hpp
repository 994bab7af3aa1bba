#pragma once

#include <algorithm>
#include <cstdlib>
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
  static constexpr pf_method area_method() { return PF_BLOCK_ASTAR; }

  bool needs_area_solver() const { return can_flood(); }
  // A search's time grows with the square of the distance. At 32 cells it is that of a few prices.
  bool is_area_small_and_far(Place start) const {
    const Rectangle& cells = area.bounds();
    if (cells.empty()) return false;
    const Cell nearest = cells.nearest_to(start);
    const int32_t distance = std::max(std::abs(nearest.x - start.x), std::abs(nearest.y - start.y));
    return distance >= 32 + 2 * cells.width() * cells.height();
  }
  template <class Price>
  bool choose_in_area(Place start, bool or_closest, Price price) {
    return find_cheapest_place(*this, start, or_closest, price);
  }
};

}  // namespace pf::rt
