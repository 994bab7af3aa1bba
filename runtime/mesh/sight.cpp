#include "runtime/mesh/sight.hpp"

#include <algorithm>

#include "runtime/mesh/cones.hpp"

namespace pf::rt {
namespace {

// The first edge, one way round the vertex, whose face goes on in the direction of `heading`.
uint32_t turn_towards(const MeshView& mesh, uint32_t first, MeshPoint heading,
                      bool counter_clockwise) {
  uint32_t edge = first;
  do {
    if (wedge_at(mesh, edge).holds(heading)) return edge;
    edge = mesh.rotated(edge, counter_clockwise);
  } while (edge != kNoEdge && edge != first);
  return kNoEdge;
}

uint32_t pass_vertex(const MeshView& mesh, uint32_t edge, MeshPoint heading, bool keep_left,
                     bool& forked) {
  const uint32_t left = turn_towards(mesh, edge, heading, false);
  const uint32_t right = turn_towards(mesh, edge, heading, true);
  if (left == kNoEdge || right == kNoEdge) return left == kNoEdge ? right : left;
  forked = forked || (left != right && mesh.rotated(right, true) != left);
  return keep_left ? left : right;
}

// The face where a straight walk ends, or kNoFace if it is stopped. A line along a wall of no
// thickness has a side to choose: `keep_left` chooses, and `forked` is set.
uint32_t walk_line(const MeshView& mesh, MeshSpot from, MeshPoint to, bool keep_left,
                   bool& forked) {
  if (from.at == to) return from.face;
  const MeshEdge* edges = mesh.edges.data();
  const MeshPoint heading = to - from.at;
  const auto side = [&](uint32_t edge) { return cross(heading, edges[edge].from - from.at); };
  uint32_t edge = mesh.faces[from.face].first_edge;
  while (edge != kNoEdge) {
    // The line leaves a face where its border passes from the right of the line to the left.
    int64_t tail = side(edge);
    int64_t head = side(edges[edge].next);
    while (head < 0 || tail > 0 || tail == head) {
      edge = edges[edge].next;
      tail = head;
      head = side(edges[edge].next);
    }
    if (tail < 0 && head > 0) {
      if (side_of(edges[edge].from, mesh.end_of(edges[edge]), to) >= 0) return edges[edge].face;
      edge = mesh.across(edge);
      if (edge != kNoEdge) edge = edges[edge].next;
      continue;
    }
    if (head == 0) edge = edges[edge].next;
    if (dot(heading, to - edges[edge].from) <= 0) return edges[edge].face;
    edge = pass_vertex(mesh, edge, heading, keep_left, forked);
  }
  return kNoFace;
}

bool walks_to(const MeshView& mesh, MeshSpot from, MeshSpot to) {
  bool forked = false;
  for (const bool keep_left : {true, false}) {
    const uint32_t face = walk_line(mesh, from, to.at, keep_left, forked);
    if (face != kNoFace && touches_face(mesh, to, face)) return true;
    if (!forked) break;
  }
  return false;
}

}  // namespace

bool in_sight(const MeshView& mesh, MeshSpot from, MeshSpot to) {
  if (walks_to(mesh, from, to)) return true;
  // Where the ground winds a whole turn or more round a vertex, one direction has several faces.
  const auto is_pole = [&](const MeshEdge& edge) {
    return edge.from == from.at && edge.vertex < mesh.corners.size() &&
           mesh.corners[edge.vertex].wall_out == MeshPoint{};
  };
  if (std::ranges::none_of(mesh.edges_of(from.face), is_pole)) return false;
  bool seen = false;
  for_each_face_at(mesh, from,
                   [&](uint32_t face) { seen = seen || walks_to(mesh, {from.at, face}, to); });
  return seen;
}

}  // namespace pf::rt
