// Follows a straight line from face to face. Every decision is an exact test of which side of the
// line a vertex is on, so the line may graze walls but never slips between two that touch.
#pragma once

#include <utility>

#include "runtime/mesh/cones.hpp"

namespace pf::rt {

/// Where a walk along a line ended.
struct LineEnd {
  uint32_t face;
  uint32_t edge = kNoEdge;  ///< Of that face: the wall in the way, or kNoEdge if none was.
  bool at_vertex = false;   ///< What stopped the walk is the vertex that `edge` leaves.
  bool forked = false;      ///< It met a wall of no thickness end on, and had to choose a side.

  bool arrived() const { return edge == kNoEdge; }
};

/// The edge that leaves the vertex of `edge` in the face where a line along `heading` goes on, or
/// kNoEdge. If there is one on each side of a wall, `keep_left` chooses and `forked` is set.
uint32_t pass_vertex(const MeshView& mesh, uint32_t edge, MeshPoint heading, bool keep_left,
                     bool& forked);

/// Calls `visit(exit, entry, at_vertex)` at each change of face, with an edge of the old face and
/// one of the new. The line crosses those edges, or else passes the vertex that both leave.
template <class Visit>
PF_INLINE LineEnd walk_line(const MeshView& mesh, MeshSpot from, MeshPoint to, bool keep_left,
                            Visit visit) {
  if (from.at == to) return {from.face};
  const MeshEdge* edges = mesh.edges.data();
  const MeshPoint heading = to - from.at;
  const auto side = [&](uint32_t edge) { return cross(heading, edges[edge].from - from.at); };
  bool forked = false;
  for (uint32_t edge = mesh.faces[from.face].first_edge;;) {
    // The line leaves a face where its border passes from the right of the line to the left.
    uint32_t next = edges[edge].next;
    int64_t tail = side(edge);
    int64_t head = side(next);
    while (head < 0 || tail > 0 || tail == head) {
      edge = std::exchange(next, edges[next].next);
      tail = std::exchange(head, side(next));
    }
    while (tail < 0 && head > 0) {
      if (side_of(edges[edge].from, edges[next].from, to) >= 0)
        return {edges[edge].face, kNoEdge, false, forked};
      const uint32_t twin = mesh.across(edge);
      if (twin == kNoEdge) return {edges[edge].face, edge, false, forked};
      visit(edge, twin, false);
      next = edges[twin].next;
      do {
        edge = std::exchange(next, edges[next].next);
      } while ((head = side(next)) < 0);
    }
    if (head == 0) edge = next;
    if (dot(heading, to - edges[edge].from) <= 0) return {edges[edge].face, kNoEdge, false, forked};
    const uint32_t onward = pass_vertex(mesh, edge, heading, keep_left, forked);
    if (onward == kNoEdge) return {edges[edge].face, edge, true, forked};
    visit(edge, onward, true);
    edge = onward;
  }
}

LineEnd walk_line(const MeshView& mesh, MeshSpot from, MeshPoint to, bool keep_left);

}  // namespace pf::rt
