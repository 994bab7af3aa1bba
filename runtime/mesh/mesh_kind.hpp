#pragma once

#include <tuple>

#include "runtime/mesh/hpa/hpa_solver.hpp"
#include "runtime/mesh/index_solvers.hpp"
#include "runtime/mesh/mesh_targets.hpp"
#include "runtime/mesh/polyanya_solver.hpp"

namespace pf::rt {

struct MeshKind : MeshContext {
  using Solvers = std::tuple<MeshLabelSolver, MeshChSolver, PolyanyaSolver, MeshHpaSolver>;
  using StraightTargets = MeshTargets;
  static constexpr std::array kAutomatic{PF_LABELS, PF_CH, PF_POLYANYA, PF_HPA};

  using Area = pf_mesh_goal;
  pf_method area_method() const {
    const MethodSet methods = options().methods;
    const bool has_polyanya = methods.has(PF_AUTO) || methods.has(PF_POLYANYA);
    return suits(PF_HPA) || !has_polyanya ? PF_HPA : PF_POLYANYA;
  }

  /// No index can find the way to an area.
  bool needs_area_solver() const { return options().methods.has(PF_AUTO); }
  [[nodiscard]] bool assign_area(const Area& wanted, bool /*or_closest*/) {
    area.goal = wanted;
    return is_well_formed(base(), wanted);
  }
  /// The search itself finds out, if it runs long.
  bool may_reach_area(const Place& /*start*/) const { return true; }
  bool ends_short_of_area() const { return area.shortfall.has_value(); }
  double gap_to_area() const { return area.shortfall.value_or(-1); }
};

}  // namespace pf::rt
