// Polygons on the lattice, and the small measures that the geometry shares.
#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "pf/compiler/mesh_map.hpp"
#include "runtime/mesh/lattice.hpp"

namespace pf::compiler {

using rt::Lattice;
using rt::MeshPoint;
using rt::RealPoint;

/// A closed loop with the ground to its left: counter-clockwise round an enclosure, clockwise
/// round an obstacle. A set of them holds the points that they wind round a positive number of
/// times.
using Outline = std::vector<MeshPoint>;

inline MeshPoint point_of(const MeshMap::Point& vertex) { return {vertex.x, vertex.y}; }
inline Lattice lattice_of(const MeshMap& map) {
  return {{map.origin_x, map.origin_y}, map.steps_per_unit};
}
/// The vertex at which a face's side ends.
inline uint32_t end_of(const MeshMap::Face& face, size_t side) {
  return face.sides[(side + 1) % face.sides.size()].vertex;
}
inline MeshMap without_links(MeshMap map) {
  map.links.clear();
  return map;
}
/// A mesh with no faces yet.
MeshMap mesh_on(const Lattice& lattice);
Outline outline_of(const MeshMap& map, const MeshMap::Face& face);

/// The finest lattice that covers the positions and has a step that divides a power of ten, so that
/// most sources' decimals fall on it exactly.
Lattice lattice_for(std::span<const pf_position> positions);

inline bool is_convex(const Outline& outline) {
  return rt::is_convex(outline.size(), [&](size_t i) { return outline[i]; });
}

/// Positive if the outline runs counter-clockwise.
double signed_area(const Outline& outline);

/// The least and greatest x of the part of a segment between two values of y.
std::optional<std::pair<double, double>> span_in_band(RealPoint from, RealPoint to, double low,
                                                      double high);

}  // namespace pf::compiler
