// The rules for a link's ends and cost, which the compiler and worlds share.
#pragma once

#include <optional>

#include "runtime/mesh/locate.hpp"

namespace pf::rt {

/// Nothing if a mesh cannot hold a link of that cost, which is in the source's units.
inline std::optional<Cost> link_cost(const Lattice& lattice, double cost) {
  const double scaled = std::round(cost * lattice.cost_scale());
  if (!(scaled >= 0 && scaled <= kMaxMeshLinkCost)) return std::nullopt;
  return std::max<Cost>(static_cast<Cost>(scaled), 1);
}

/// The nearest open spot within `reach` that `accepts(spot)`. It tries a face only at its nearest.
template <class Accepts>
std::optional<MeshSpot> nearest_accepted(const MeshView& mesh, const pf_position& position,
                                         double reach, Accepts accepts) {
  struct Refused {
    std::array<uint32_t, 64> faces{};
    size_t count = 0;
  } refused;
  const auto is_untried = [](void* context, uint32_t face) {
    const Refused& list = *static_cast<Refused*>(context);
    return std::ranges::count(std::span(list.faces).first(list.count), face) == 0;
  };
  while (refused.count + MeshSpots::kMost <= refused.faces.size()) {
    const MeshSpots spots = nearest_spots(mesh, position, reach, {is_untried, &refused});
    if (spots.empty()) break;
    for (const MeshSpot& spot : spots) {
      if (accepts(spot)) return spot;
      refused.faces[refused.count++] = spot.face;
    }
  }
  return std::nullopt;
}

/// The nearest ground in `shrunk`, within `reach`, to which a straight line leads over `whole`.
std::optional<MeshSpot> moved_link_end(const MeshView& whole, const MeshView& shrunk,
                                       const pf_position& end, double reach);

}  // namespace pf::rt
