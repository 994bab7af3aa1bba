// Finds the face under a position. A grid lists the faces that touch each of its cells, and of
// those that hold the position as seen from above, its height picks one. Two cases take a wider
// look: rounding may have put the position just outside its face, and a position just off a bridge
// must not be taken for a rough one over the ground far below. All of this is done on the faces
// that have the heights, and the spots are then carried over to the merged faces.
#include "runtime/mesh/locate.hpp"

#include <algorithm>
#include <limits>

#include "runtime/mesh/fan.hpp"
#include "runtime/mesh/near_faces.hpp"
#include "runtime/mesh/sight.hpp"

namespace pf::rt {
namespace {

constexpr double kFar = std::numeric_limits<double>::infinity();

void add_if_new(const MeshView& mesh, MeshSpot spot, MeshSpots& spots) {
  const auto is_same = [&](MeshSpot known) {
    return length(known.at - spot.at) <= kSnapSteps && touches_face(mesh, known, spot.face);
  };
  if (std::ranges::none_of(spots, is_same)) spots.add(spot);
}

// Keeps the open spots whose distance ties with the least so far.
struct Nearest {
  double distance;
  double tie;
  MeshSpots spots;

  void offer(const MeshView& mesh, MeshSpot spot, double its_distance) {
    if (!(its_distance <= distance + tie)) return;
    if (its_distance < distance - tie) spots.clear();
    distance = std::min(distance, its_distance);
    add_if_new(mesh, spot, spots);
  }
};

RealPoint nearest_on_border(const MeshView& mesh, uint32_t face, RealPoint target, bool& inside) {
  RealPoint best{};
  double least = kFar;
  inside = true;
  for (const MeshEdge& edge : mesh.edges_of(face)) {
    const RealPoint from = real(edge.from);
    const RealPoint to = real(mesh.end_of(edge));
    if (cross(to - from, target - from) >= 0) continue;
    inside = false;
    const RealPoint point = nearest_on_segment(from, to, target);
    const double squared = dot(point - target, point - target);
    if (squared < least) best = point;
    least = std::min(least, squared);
  }
  return best;
}

// Calls `visit` with the spot nearest to `target` of each piece of the face that is within `reach`.
template <class Allows, class Visit>
void visit_if_near(const MeshView& mesh, uint32_t face, RealPoint target, const double& reach,
                   Allows allows, Visit visit) {
  mesh.for_each_piece(face, [&](uint32_t piece) {
    if (mesh.is_closed(piece) || !allows(piece)) return;
    bool inside = false;
    const RealPoint border = nearest_on_border(mesh, piece, target, inside);
    const RealPoint point = inside ? clamped(mesh, target) : border;
    const double distance = length(point - target);
    if (distance <= reach + 2) visit(MeshSpot{settle(mesh, piece, point), piece}, distance);
  });
}

// Calls `visit` with each open face near `target` and its nearest spot, ring by ring of grid cells,
// until the rings are further than `reach`, which `visit` may lower.
template <class Allows, class Visit>
void for_each_face_near(const MeshView& mesh, RealPoint target, const double& reach, Allows allows,
                        Visit visit) {
  const FaceGrid& grid = mesh.grid;
  const auto visit_cell = [&](int64_t column, int64_t row) {
    if (column < 0 || column >= grid.columns) return;
    for (const uint32_t face : grid.at(static_cast<uint32_t>(column), static_cast<uint32_t>(row))) {
      visit_if_near(mesh, face, target, reach, allows, visit);
    }
  };
  const MeshPoint centre = rounded(clamped(mesh, target));
  const double outside = length(real(centre) - target);
  const int64_t column = centre.x >> grid.shift;
  const int64_t row = centre.y >> grid.shift;
  for (int64_t ring = 0; ring < std::max(grid.columns, grid.rows); ++ring) {
    const auto gap = static_cast<double>(std::max<int64_t>(ring - 1, 0) << grid.shift);
    if (length(RealPoint{gap, outside}) > reach + 2) return;
    for (int64_t y = std::max<int64_t>(row - ring, 0); y <= row + ring && y < grid.rows; ++y) {
      const int64_t step = y == row - ring || y == row + ring ? 1 : 2 * ring;
      for (int64_t x = column - ring; x <= column + ring; x += step) visit_cell(x, y);
    }
  }
}

// Of the floors above and below the position, the one nearest to its height.
Nearest nearest_floor(const MeshView& mesh, const pf_position& position, double snap) {
  Nearest floor{.distance = kFar, .tie = kSnapSteps};
  const RealPoint target = mesh.lattice.to_steps(position);
  const MeshPoint point = rounded(clamped(mesh, target));
  for (const uint32_t face : mesh.grid.at(point)) {
    if (depth_in(mesh, face, point) >= 0)
      floor.offer(mesh, {point, face}, rise_to(mesh, {point, face}, position));
  }
  if (floor.distance <= snap && !floor.spots.empty()) return floor;
  // The floor that was meant may end a rounding error away. It must be clearly nearer than one
  // that holds the point.
  floor.distance -= 2 * snap;
  const auto any = [](uint32_t /*face*/) { return true; };
  for_each_face_in_box(mesh, target, snap + 2, [&](uint32_t face) {
    visit_if_near(mesh, face, target, snap, any, [&](MeshSpot spot, double distance) {
      floor.offer(mesh, spot, rise_to(mesh, spot, position) + distance);
    });
  });
  return floor;
}

// Calls `visit` with at least the faces of `mesh.detail()` that have a wall within `reach`. Merged
// faces are far fewer, so their walls lead the way.
template <class Visit>
void for_each_walled_face_near(const MeshView& mesh, RealPoint target, double reach, Visit visit) {
  if (mesh.surface.mesh == nullptr) return for_each_face_in_box(mesh, target, reach, visit);
  const auto is_near = [&](const MeshView& owner, const MeshEdge& edge) {
    const RealPoint gap =
        nearest_on_segment(real(edge.from), real(owner.end_of(edge)), target) - target;
    return dot(gap, gap) <= (reach + 1) * (reach + 1);
  };
  for_each_face_in_box(mesh, target, reach, [&](uint32_t face) {
    for (uint32_t edge = mesh.faces[face].first_edge; edge < mesh.faces[face + 1].first_edge;
         ++edge) {
      if (mesh.edges[edge].twin != kNoEdge || !is_near(mesh, mesh.edges[edge])) continue;
      follow_wall_below(mesh, edge, [&](const MeshEdge& part) {
        if (is_near(mesh.detail(), part)) visit(part.face);
        return false;
      });
    }
  });
}

// Whether some other floor ends nearer to the position than `spot` is. Ground that slopes up or
// down to that edge is the same floor, and a height far beyond both floors tells nothing.
// `spot` is on the detail of `ground`.
bool is_off_another_floor(const MeshView& ground, const pf_position& position, MeshSpot spot) {
  const MeshView& mesh = ground.detail();
  const double steps_per_unit = mesh.lattice.steps_per_unit;
  const RealPoint target = mesh.lattice.to_steps(position);
  const double height = height_at(mesh, spot);
  const double rise = rise_to(mesh, spot, position);
  // Looking further would make every query slow for a game that passes no heights.
  const double reach =
      std::min(rise, std::max(2 * steps_per_unit, std::max(mesh.extent.x, mesh.extent.y) / 256.0));
  bool found = false;
  for_each_walled_face_near(ground, target, reach, [&](uint32_t face) {
    for (const MeshEdge& edge : mesh.edges_of(face)) {
      if (edge.twin != kNoEdge || found) continue;
      const RealPoint nearest =
          nearest_on_segment(real(edge.from), real(mesh.end_of(edge)), target);
      const double aside = length(nearest - target);
      if (aside > reach) continue;
      const MeshSpot brink{settle(mesh, face, nearest), face};
      const double apart = std::abs(height_at(mesh, brink) - height) * steps_per_unit;
      const double its_rise = rise_to(mesh, brink, position);
      found = length(RealPoint{aside, its_rise}) < rise && std::max(aside, its_rise) < apart &&
              !in_sight(mesh, brink, spot);
    }
  });
  return found;
}

// The same question for an agent with a radius, which may have left nothing of the other floor.
bool is_off_another_unshrunk_floor(const MeshView& mesh, const pf_position& position,
                                   MeshSpot spot) {
  const MeshView& whole = *mesh.unshrunk;
  const double snap = snap_steps(mesh, position);
  const Nearest meant = nearest_floor(whole, position, snap);
  if (meant.spots.empty()) return false;
  if (meant.distance < rise_to(mesh, spot, position) - snap) {
    const MeshSpots found = nearest_floor(whole, position_of(mesh, spot), snap).spots;
    if (!found.empty() && !touches_face(whole, found.front(), meant.spots.front().face))
      return true;
  }
  return is_off_another_floor(whole, position, meant.spots.front());
}

bool is_within_bounds(const MeshView& mesh, const pf_position& position, double snap) {
  const RealPoint point = mesh.lattice.to_steps(position);
  return point.x >= -snap && point.x <= mesh.extent.x + snap && point.y >= -snap &&
         point.y <= mesh.extent.y + snap;
}

// Returns spots on the detail of `ground`.
[[gnu::noinline]] MeshSpots locate_with_care(const MeshView& ground, const pf_position& position) {
  const MeshView& mesh = ground.detail();
  const double snap = snap_steps(mesh, position);
  if (!is_within_bounds(mesh, position, snap)) return {};
  const Nearest floor = nearest_floor(mesh, position, snap);
  if (floor.spots.empty() || floor.distance <= snap) return floor.spots;
  const MeshSpot spot = floor.spots.front();
  const bool is_off = mesh.unshrunk != nullptr ? is_off_another_unshrunk_floor(mesh, position, spot)
                                               : is_off_another_floor(ground, position, spot);
  return is_off ? MeshSpots() : floor.spots;
}

[[gnu::noinline]] void locate_by_base(const MeshView& mesh, const pf_position& position,
                                      MeshSpots& spots) {
  for (const MeshSpot& in_base : locate(*mesh.overlay.base, position)) {
    for (const MeshSpot& spot : open_spots_at(mesh, in_base, snap_steps(mesh, position)))
      spots.add(spot);
  }
}

PF_INLINE void add_over(const MeshView& mesh, MeshSpot below, MeshSpots& spots) {
  const MeshSpot spot = spot_over(mesh, below);
  if (spot.face != kNoFace) spots.add(spot);
}

}  // namespace

[[gnu::noinline]] MeshPoint settle(const MeshView& mesh, uint32_t face, RealPoint point) {
  const MeshPoint centre = rounded(point);
  if (depth_in(mesh, face, centre) >= 0) return centre;
  MeshPoint best = mesh.edges_of(face)[0].from;
  const auto offer = [&](MeshPoint other) {
    if (length(real(other) - point) < length(real(best) - point)) best = other;
  };
  for (const MeshEdge& edge : mesh.edges_of(face)) offer(edge.from);
  for (int32_t dy = -2; dy <= 2; ++dy) {
    for (int32_t dx = -2; dx <= 2; ++dx) {
      const MeshPoint other{centre.x + dx, centre.y + dy};
      if (depth_in(mesh, face, other) >= 0) offer(other);
    }
  }
  return best;
}

RealPoint nearest_in_face(const MeshView& mesh, uint32_t face, RealPoint point) {
  bool inside = false;
  const RealPoint border = nearest_on_border(mesh, face, point, inside);
  return inside ? point : border;
}

MeshSpots open_spots_at(const MeshView& mesh, MeshSpot in_base, double snap) {
  const MeshView& base = mesh.built();
  MeshSpots spots;
  // Most spots lie well inside one piece.
  mesh.for_each_open_piece(in_base.face, [&](uint32_t piece) {
    if (spots.empty() && face_holds(mesh, piece, in_base.at))
      spots.add({in_base.at, piece, in_base.below});
  });
  if (!spots.empty() && depth_in(mesh, spots.front().face, in_base.at) > 0) return spots;
  spots.clear();
  for_each_face_at(base, in_base, [&](uint32_t face) {
    const uint32_t below = face == in_base.face ? in_base.below : kNoFace;
    mesh.for_each_open_piece(face, [&](uint32_t piece) {
      if (depth_in(mesh, piece, in_base.at) >= 0)
        add_if_new(mesh, {in_base.at, piece, below}, spots);
    });
  });
  if (!spots.empty()) return spots;
  Nearest nearest{.distance = snap, .tie = 2};
  const auto look_in = [&](uint32_t face) {
    visit_if_near(
        mesh, face, real(in_base.at), snap, [](uint32_t /*piece*/) { return true; },
        [&](MeshSpot spot, double distance) { nearest.offer(mesh, spot, distance); });
  };
  look_in(in_base.face);
  // Any face that near shares a vertex with this one.
  for (uint32_t edge = base.faces[in_base.face].first_edge;
       edge < base.faces[in_base.face + 1].first_edge; ++edge) {
    const MeshEdge& own = base.edges[edge];
    if (distance_to_segment(real(own.from), real(base.end_of(own)), real(in_base.at)) <= snap)
      for_each_edge_around(base, edge, [&](uint32_t turned) { look_in(base.edges[turned].face); });
  }
  return nearest.spots;
}

bool in_bounds(const MeshView& mesh, const pf_position& position) {
  return is_within_bounds(mesh, position, snap_steps(mesh, position));
}

[[gnu::flatten]] void locate(const MeshView& mesh, const pf_position& position, MeshSpots& spots) {
  const MeshView& detail = mesh.detail();
  spots.clear();
  if (mesh.overlay.base != nullptr) return locate_by_base(mesh, position, spots);
  // Most positions are inside an open face and at its height, and then nothing else can matter.
  if (const std::optional<MeshPoint> point = point_within(detail, position)) {
    for (const uint32_t face : detail.grid.at(*point)) {
      if (stands_on(detail, {*point, face}, position, 1))
        return add_over(mesh, {*point, face}, spots);
    }
  }
  for (const MeshSpot& spot : locate_with_care(mesh, position)) add_over(mesh, spot, spots);
}

MeshSpots nearest_spots(const MeshView& mesh, const pf_position& position, double reach,
                        FaceFilter filter) {
  const MeshView& detail = mesh.detail();
  const auto allows = [&](uint32_t face) {
    return filter.allows == nullptr ||
           filter.allows(filter.context, &detail == &mesh ? face : mesh.surface.over(face)[0]);
  };
  Nearest nearest{.distance = reach * mesh.lattice.steps_per_unit, .tie = 2};
  const RealPoint target = mesh.lattice.to_steps(position);
  MeshSpots spots;
  if (!std::isfinite(length(target))) return spots;
  for_each_face_near(detail, target, nearest.distance, allows, [&](MeshSpot spot, double distance) {
    nearest.offer(detail, spot, length(RealPoint{distance, rise_to(detail, spot, position)}));
  });
  for (const MeshSpot& spot : nearest.spots) add_over(mesh, spot, spots);
  return spots;
}

}  // namespace pf::rt
