// Finding a mesh's sides by their ends, and by what they face.
#pragma once

#include "compiler/geometry/point_index.hpp"

namespace pf::compiler {

/// A side of a face, and the vertices that it runs between.
struct SidePlace {
  uint32_t from, to, face, side;

  friend auto operator<=>(const SidePlace&, const SidePlace&) = default;
};

/// The sides whose neighbour is `neighbour`, in order of their ends.
std::vector<SidePlace> sides_marked(const MeshMap& map, uint32_t neighbour);
/// Those of the sorted `sides` that run from one vertex to another.
std::span<const SidePlace> sides_between(std::span<const SidePlace> sides, uint32_t from,
                                         uint32_t to);
/// The vertices at which the sides start or end, each once.
std::vector<PointIndex::Item> ends_of(const MeshMap& map, std::span<const SidePlace> sides);

/// The point of the side that is nearest to `point` as seen from above, with its height.
MeshMap::Point nearest_on_side(const MeshMap& map, const SidePlace& side, MeshPoint point);

/// A stretch along which two sides of different faces run against each other, seen from above.
struct FacingSides {
  uint32_t sides[2];  ///< Places in the list that was searched.
  uint32_t ends[2];   ///< Vertices of either side, in the direction of the first.
  double rises[2];    ///< How far the second side is above the first at each end.
  double gap_steps;   ///< The widest that they are apart.

  double largest_rise() const { return std::max(std::abs(rises[0]), std::abs(rises[1])); }
  double least_rise() const {
    return rises[0] * rises[1] < 0 ? 0 : std::min(std::abs(rises[0]), std::abs(rises[1]));
  }
};

/// Every stretch that is longer than `reach_steps` and no wider, whatever its sides' heights.
std::vector<FacingSides> find_facing_sides(const MeshMap& map, std::span<const SidePlace> sides,
                                           double reach_steps);

}  // namespace pf::compiler
