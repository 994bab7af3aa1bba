// The faces that meet at a point.
#pragma once

#include "runtime/mesh/mesh_view.hpp"

namespace pf::rt {

/// Calls `visit` with each edge that leaves the vertex of `edge` and can be reached round it.
/// Returns whether a wall or a closed face ended the way round.
template <class Visit>
bool for_each_edge_around(const MeshView& mesh, uint32_t edge, Visit visit) {
  uint32_t turned = edge;
  do {
    visit(turned);
    turned = mesh.rotated(turned, true);
  } while (turned != edge && turned != kNoEdge);
  if (turned == edge) return false;
  for (turned = mesh.rotated(edge, false); turned != kNoEdge;
       turned = mesh.rotated(turned, false)) {
    visit(turned);
  }
  return true;
}

/// Where turning round the vertex of `edge` meets a wall, or `edge` itself if it never does.
inline uint32_t last_edge_around(const MeshView& mesh, uint32_t edge, bool counter_clockwise) {
  for (uint32_t last = edge;;) {
    const uint32_t turned = mesh.rotated(last, counter_clockwise);
    if (turned == kNoEdge) return last;
    if (turned == edge) return edge;
    last = turned;
  }
}

/// Calls `visit` with each face that holds the spot and is joined to its face there.
template <class Visit>
void for_each_face_at(const MeshView& mesh, MeshSpot spot, Visit visit) {
  for (uint32_t edge = mesh.faces[spot.face].first_edge;
       edge < mesh.faces[spot.face + 1].first_edge; ++edge) {
    const MeshPoint from = mesh.edges[edge].from;
    const MeshPoint to = mesh.end_of(mesh.edges[edge]);
    if (spot.at == to || !lies_between(from, spot.at, to)) continue;
    if (spot.at == from) {
      for_each_edge_around(mesh, edge, [&](uint32_t turned) { visit(mesh.edges[turned].face); });
      return;
    }
    if (mesh.across(edge) != kNoEdge) visit(mesh.edges[edge].beyond);
  }
  visit(spot.face);
}

/// Whether the spot is also in `face`, with no wall or floor between.
inline bool touches_face(const MeshView& mesh, MeshSpot spot, uint32_t face) {
  bool found = spot.face == face;
  if (!found) for_each_face_at(mesh, spot, [&](uint32_t other) { found = found || other == face; });
  return found;
}

}  // namespace pf::rt
