#pragma once

#include <tuple>

#include "runtime/mesh/index_solvers.hpp"
#include "runtime/mesh/mesh_targets.hpp"
#include "runtime/mesh/polyanya_solver.hpp"

namespace pf::rt {

struct MeshKind : MeshContext {
  using Solvers = std::tuple<MeshLabelSolver, MeshChSolver, PolyanyaSolver>;
  using StraightTargets = MeshTargets;
  static constexpr std::array kAutomatic{PF_LABELS, PF_CH, PF_POLYANYA};
};

}  // namespace pf::rt
