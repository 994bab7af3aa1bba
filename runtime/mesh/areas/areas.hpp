// An area is the ground that has one material and belongs to one object. Its cost, or *weight*,
// multiplies the length of a path there. No face lies in two areas.
#pragma once

#include <span>

#include "runtime/mesh/mesh_view.hpp"

namespace pf::rt {

inline constexpr double kLeastAreaCost = 0.01;
inline constexpr double kMostAreaCost = 655.35;

/// What each area costs an agent, or one query.
struct AreaCosts {
  std::span<const uint32_t> source_areas;  ///< By source face. Empty if the mesh has no areas.
  std::span<const double> costs;           ///< By area. One that is excluded is infinite.
  double least = 1;
  bool weighted = false;  ///< Some area that can be entered does not cost 1.

  AreaCosts() = default;
  AreaCosts(std::span<const uint32_t> by_source, std::span<const double> by_area)
      : source_areas(by_source), costs(by_area) {
    weighted =
        std::ranges::any_of(costs, [](double cost) { return cost != 1 && cost != HUGE_VAL; });
    if (weighted) least = std::ranges::min(costs);
  }

  /// For an open face.
  uint32_t area_of(const MeshView& mesh, uint32_t face) const {
    return source_areas.empty() ? 0 : source_areas[mesh.faces[face].source];
  }
  double weight_of(const MeshView& mesh, uint32_t face) const {
    return weighted ? costs[source_areas[mesh.faces[face].source]] : 1;
  }
};

/// The names of a mesh's areas.
struct AreaNames {
  /// For each area its material, then its objects from the innermost, each ended by a zero.
  std::span<const char> text;
  std::span<const uint32_t> first;  ///< Where each area's start, and one more.

  const char* material(uint32_t area) const { return &text[first[area]]; }
  /// Empty if it has none.
  const char* object(uint32_t area) const;
  /// `selector` is `material:NAME` or `object:NAME`.
  bool picks(const char* selector, uint32_t area) const;
};

}  // namespace pf::rt
