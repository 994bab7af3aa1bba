#pragma once

#include <tuple>

#include "runtime/grid/blocks/block_solver.hpp"
#include "runtime/grid/blocks/block_targets.hpp"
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
};

}  // namespace pf::rt
