// Sight spreads from a point through convex faces as cones (Bungiu, Hemmer, Hershberger, Huang and
// Kroeller, "Efficient Computation of Visibility Polygons", 2014).
//
// A cone includes its two rays but always has some width. A line that grazes walls on both sides is
// thus in no cone; paths follow it as a turn of no angle at one of the corners.
//
// The functions here report to a `viewer`, which has these members:
//   see_face(face, wedge)  the points of the face that lie in `wedge` are in sight
//   see_vertex(edge)       the vertex that `edge` leaves is in sight
//   pass(cone)             sight goes on as `cone`
//   goal_face()            sight skips the dead ends that do not hold it, unless it is kNoFace
#pragma once

#include <optional>

#include "runtime/base/vectors.hpp"
#include "runtime/mesh/fan.hpp"

namespace pf::rt {

/// The directions from `right` counter-clockwise to `left`, at most a half turn.
struct Wedge {
  MeshPoint right, left;

  bool holds(MeshPoint direction) const {
    return (cross(right, direction) | cross(direction, left)) >= 0;
  }
};

/// Sight that enters the face of `edge` through that edge, or from the vertex it leaves.
struct Cone {
  uint32_t edge;
  Wedge wedge;
};

/// Every direction.
inline constexpr Wedge kAllRound{};

template <class Viewer>
PF_INLINE void pass_edge(const MeshView& mesh, uint32_t edge, Wedge wedge, Viewer& viewer) {
  const MeshEdge& own = mesh.edges[edge];
  if (own.leads_to(viewer.goal_face()) && !mesh.is_excluded(own.beyond))
    viewer.pass(Cone{own.twin, wedge});
}

/// Carries a cone from `apex` over one face. The ends of the cone's own edge are not reported.
template <class Viewer>
void look_across(const MeshView& mesh, MeshPoint apex, const Cone& cone, Viewer& viewer) {
  const MeshEdge* edges = mesh.edges.data();
  viewer.see_face(edges[cone.edge].face, cone.wedge);
  uint32_t edge = edges[cone.edge].next;
  uint32_t next = edges[edge].next;
  for (int64_t side = 0; (side = cross(cone.wedge.right, edges[next].from - apex)) <= 0;) {
    if (side == 0) viewer.see_vertex(next);
    edge = next;
    next = edges[next].next;
  }
  MeshPoint right = cone.wedge.right;
  int64_t room = 0;
  while ((room = cross(edges[next].from - apex, cone.wedge.left)) > 0) {
    const MeshPoint left = edges[next].from - apex;
    viewer.see_vertex(next);
    pass_edge(mesh, edge, {right, left}, viewer);
    right = left;
    edge = next;
    next = edges[next].next;
  }
  pass_edge(mesh, edge, {right, cone.wedge.left}, viewer);
  while (room == 0 && next != cone.edge) {
    viewer.see_vertex(next);
    next = edges[next].next;
    room = cross(edges[next].from - apex, cone.wedge.left);
  }
}

/// Looks in every direction, over the faces that hold the spot.
template <class Viewer>
void look_around(const MeshView& mesh, MeshSpot spot, Viewer& viewer) {
  for_each_face_at(mesh, spot, [&](uint32_t face) {
    viewer.see_face(face, kAllRound);
    for (uint32_t edge = mesh.faces[face].first_edge; edge < mesh.faces[face + 1].first_edge;
         ++edge) {
      const Wedge wedge{mesh.edges[edge].from - spot.at, mesh.end_of(mesh.edges[edge]) - spot.at};
      if (wedge.right != MeshPoint{}) viewer.see_vertex(edge);
      if (cross(wedge.right, wedge.left) > 0) pass_edge(mesh, edge, wedge, viewer);
    }
  });
}

/// The directions that a face spans at the vertex which `edge` leaves.
inline Wedge wedge_at(const MeshView& mesh, uint32_t edge) {
  const MeshPoint at = mesh.edges[edge].from;
  return {mesh.end_of(mesh.edges[edge]) - at, mesh.edges[mesh.previous(edge)].from - at};
}

/// A line runs along `heading` through the face of `edge` to its vertex, where a wall must meet
/// it. Calls `visit` with a cone for each face of what the line can turn into, to the given side.
template <class Visit>
void for_each_cone_in_shadow(const MeshView& mesh, uint32_t edge, MeshPoint heading, bool to_left,
                             Visit visit) {
  const uint32_t first = edge;
  bool in_shadow = false;
  do {
    Wedge wedge = wedge_at(mesh, edge);
    MeshPoint& near = to_left ? wedge.right : wedge.left;
    const MeshPoint far = to_left ? wedge.left : wedge.right;
    const auto side = [&](MeshPoint ray) {
      return to_left ? cross(heading, ray) : cross(ray, heading);
    };
    if (in_shadow) {
      visit(Cone{edge, wedge});
    } else if ((side(far) > 0 || (side(far) == 0 && dot(far, heading) < 0)) &&
               wedge.holds(heading)) {
      near = heading;
      in_shadow = true;
      visit(Cone{edge, wedge});
    }
    edge = mesh.rotated(edge, to_left);
  } while (edge != kNoEdge && edge != first);
}

/// Whether the ground spans over a half turn at the vertex that the wall `wall_out` leaves.
inline bool is_reflex(const MeshView& mesh, uint32_t wall_out) {
  bool has_shadow = false;
  for_each_cone_in_shadow(mesh, wall_out, -wedge_at(mesh, wall_out).right, true,
                          [&](const Cone&) { has_shadow = true; });
  return has_shadow;
}

/// The corner at the vertex that the wall `out` leaves, if the ground there spans over a half turn.
inline std::optional<MeshCorner> corner_at(const MeshView& mesh, uint32_t out) {
  const MeshPoint wall_out = wedge_at(mesh, out).right;
  bool has_shadow = false;
  bool is_over_a_turn = false;
  MeshPoint wall_in{};
  for_each_cone_in_shadow(mesh, out, -wall_out, true, [&](const Cone& cone) {
    has_shadow = true;
    wall_in = cone.wedge.left;
    is_over_a_turn = is_over_a_turn || cross(wall_out, wall_in) >= 0;
  });
  if (!has_shadow) return std::nullopt;
  if (is_over_a_turn) return MeshCorner{mesh.edges[out].from};
  return MeshCorner{mesh.edges[out].from, wall_out, wall_in};
}

/// Whether a path can bend at the vertex of `edge`, with the faces that are open now. Closed faces
/// make new corners, and can part the faces round a vertex into several fans. Only a reflex fan
/// counts, and a vertex has no room for two of those.
inline bool is_corner(const MeshView& mesh, uint32_t edge) {
  const uint32_t wall_out = last_edge_around(mesh, edge, false);
  return mesh.across(wall_out) == kNoEdge && is_reflex(mesh, wall_out);
}

/// Looks from the vertex of `edge` into the shadow described above.
template <class Viewer>
void look_behind(const MeshView& mesh, uint32_t edge, MeshPoint heading, bool to_left,
                 Viewer& viewer) {
  const MeshPoint apex = mesh.edges[edge].from;
  for_each_cone_in_shadow(mesh, edge, heading, to_left, [&](const Cone& cone) {
    const uint32_t next = mesh.edges[cone.edge].next;
    if (cross(cone.wedge.right, mesh.edges[next].from - apex) == 0) viewer.see_vertex(next);
    look_across(mesh, apex, cone, viewer);
  });
}

}  // namespace pf::rt
