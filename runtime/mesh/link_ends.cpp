#include "runtime/mesh/link_ends.hpp"

#include "runtime/mesh/sight.hpp"

namespace pf::rt {

std::optional<MeshSpot> moved_link_end(const MeshView& whole, const MeshView& shrunk,
                                       const pf_position& end, double reach) {
  MeshSpots starts = locate(whole, end);
  if (starts.empty()) starts = nearest_spots(whole, end, reach);
  if (starts.empty()) return std::nullopt;
  return nearest_accepted(shrunk, position_of(whole, starts.front()), reach, [&](MeshSpot spot) {
    return std::ranges::any_of(locate(whole, position_of(shrunk, spot)), [&](MeshSpot to) {
      return std::ranges::any_of(starts, [&](MeshSpot from) { return in_sight(whole, from, to); });
    });
  });
}

}  // namespace pf::rt
