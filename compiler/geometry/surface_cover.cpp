// Floors may overlap, so position alone cannot match the faces of two meshes. Instead, turning
// round a vertex in both at once finds one surface face under each merged face, and a flood across
// the surface's edges finds the others.
#include "compiler/geometry/surface_cover.hpp"

#include <algorithm>

#include "runtime/mesh/cones.hpp"

namespace pf::compiler {
namespace {

// By vertex: the wall that leaves it, or any edge that does if it has no wall.
std::vector<uint32_t> first_edges_around(const rt::MeshView& mesh, size_t vertex_count) {
  std::vector<uint32_t> firsts(vertex_count, rt::kNoEdge);
  for (uint32_t edge = 0; edge < mesh.edges.size(); ++edge) {
    uint32_t& first = firsts[mesh.edges[edge].vertex];
    if (first == rt::kNoEdge || mesh.edges[edge].twin == rt::kNoEdge) first = edge;
  }
  return firsts;
}

// Whether the wedge holds the directions just counter-clockwise of this one.
bool holds_start_of(const rt::Wedge& wedge, rt::MeshPoint direction) {
  const int64_t turn = cross(wedge.right, direction);
  return turn == 0 ? dot(wedge.right, direction) > 0 : turn > 0 && cross(direction, wedge.left) > 0;
}

std::vector<uint32_t> one_face_under_each(const rt::MeshView& merged, const rt::MeshView& surface,
                                          std::span<const uint32_t> surface_firsts) {
  std::vector<uint32_t> under(merged.face_count());
  for (const uint32_t first : first_edges_around(merged, surface.vertex_count)) {
    if (first == rt::kNoEdge) continue;
    uint32_t below = surface_firsts[merged.edges[first].vertex];
    for_each_edge_around(merged, first, [&](uint32_t edge) {
      while (!holds_start_of(wedge_at(surface, below), wedge_at(merged, edge).right))
        below = surface.rotated(below, true);
      under[merged.edges[edge].face] = surface.edges[below].face;
    });
  }
  return under;
}

bool cuts_face(const rt::MeshView& mesh, uint32_t face, rt::MeshPoint from, rt::MeshPoint to) {
  bool has_left = false;
  bool has_right = false;
  for (const rt::MeshEdge& edge : mesh.edges_of(face)) {
    const rt::MeshPoint end = mesh.end_of(edge);
    if (side_of(edge.from, end, from) <= 0 && side_of(edge.from, end, to) <= 0) return false;
    has_left = has_left || side_of(from, to, end) > 0;
    has_right = has_right || side_of(from, to, end) < 0;
  }
  return has_left && has_right;
}

}  // namespace

SurfaceCover cover_surface(const rt::MeshView& merged, const rt::MeshView& surface) {
  struct Pair {
    uint32_t below, above;
  };
  std::vector<Pair> pairs;
  std::vector<uint32_t> last_above(surface.face_count(), rt::kNoFace);
  const std::vector<uint32_t> firsts = first_edges_around(surface, surface.vertex_count);
  const std::vector<uint32_t> seeds = one_face_under_each(merged, surface, firsts);
  for (uint32_t face = 0; face < merged.face_count(); ++face) {
    const auto add = [&](uint32_t below) {
      last_above[below] = face;
      pairs.push_back({below, face});
    };
    size_t spread = pairs.size();
    for (add(seeds[face]); spread < pairs.size(); ++spread) {
      for (const rt::MeshEdge& edge : surface.edges_of(pairs[spread].below)) {
        if (edge.twin != rt::kNoEdge && last_above[edge.beyond] != face &&
            cuts_face(merged, face, edge.from, surface.end_of(edge))) {
          add(edge.beyond);
        }
      }
    }
  }
  SurfaceCover cover{group_into_lists(
      surface.face_count(), pairs, [](Pair pair) { return pair.below; },
      [](Pair pair) { return pair.above; })};
  for (const rt::MeshEdge& edge : merged.edges) cover.walls.push_back(firsts[edge.vertex]);
  return cover;
}

}  // namespace pf::compiler
