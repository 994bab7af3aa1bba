#include "runtime/mesh/line_walk.hpp"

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

}  // namespace

[[gnu::noinline]] uint32_t pass_vertex(const MeshView& mesh, uint32_t edge, MeshPoint heading,
                                       bool keep_left, bool& forked) {
  const uint32_t left = turn_towards(mesh, edge, heading, false);
  const uint32_t right = turn_towards(mesh, edge, heading, true);
  if (left == kNoEdge || right == kNoEdge) return left == kNoEdge ? right : left;
  forked = forked || (left != right && mesh.rotated(right, true) != left);
  return keep_left ? left : right;
}

[[gnu::flatten, gnu::noinline]] LineEnd walk_line(const MeshView& mesh, MeshSpot from, MeshPoint to,
                                                  bool keep_left) {
  return walk_line(mesh, from, to, keep_left, [](uint32_t, uint32_t, bool) {});
}

}  // namespace pf::rt
