#include "runtime/mesh/mesh_view.hpp"

#include <algorithm>

namespace pf::rt {
namespace {

bool within(MeshPoint point, MeshPoint least, MeshPoint most) {
  return point.x >= least.x && point.y >= least.y && point.x <= most.x && point.y <= most.y;
}

bool has_sound_lists(const MeshView& mesh) {
  if (mesh.faces.size() < 2 || mesh.faces[0].first_edge != 0) return false;
  for (uint32_t face = 0; face < mesh.face_count(); ++face) {
    const MeshFace& own = mesh.faces[face];
    const MeshFace& next = mesh.faces[face + 1];
    if (next.first_edge < uint64_t{own.first_edge} + 3) return false;
    if (next.first_link_end < own.first_link_end) return false;
  }
  return mesh.faces.back().first_edge == mesh.edges.size() &&
         mesh.faces.back().first_link_end == mesh.link_ends.size();
}

bool has_sound_edges(const MeshView& mesh, uint32_t face) {
  const uint32_t first = mesh.faces[face].first_edge;
  const uint32_t end = mesh.faces[face + 1].first_edge;
  for (uint32_t index = first; index < end; ++index) {
    const MeshEdge& edge = mesh.edges[index];
    if (edge.face != face || edge.next != (index + 1 == end ? first : index + 1)) return false;
    if (edge.vertex >= mesh.vertex_count || !within(edge.from, {}, mesh.extent)) return false;
    if (edge.vertex < mesh.corners.size() && mesh.corners[edge.vertex].at != edge.from) {
      return false;
    }
    if (mesh.is_link_end(edge.vertex)) return false;
    if (edge.twin == kNoEdge) continue;
    if (edge.twin >= mesh.edges.size()) return false;
    const MeshEdge& twin = mesh.edges[edge.twin];
    if (twin.twin != index || twin.face != edge.beyond || twin.from != mesh.end_of(edge))
      return false;
  }
  return true;
}

bool has_sound_corners(const MeshView& mesh) {
  return std::ranges::all_of(mesh.corners, [&](const MeshCorner& corner) {
    return within(corner.at, {}, mesh.extent) &&
           within(corner.wall_out, -mesh.extent, mesh.extent) &&
           within(corner.wall_in, -mesh.extent, mesh.extent);
  });
}

bool has_sound_links(const MeshView& mesh) {
  const auto is_end = [&](Vertex end) { return mesh.is_link_end(end); };
  if (!std::ranges::all_of(mesh.link_ends, is_end)) return false;
  for (Vertex end = mesh.first_link_end(); end < mesh.corners.size(); ++end) {
    const MeshSpot spot = mesh.spot_of(end);
    const Cost cost = mesh.links[mesh.link_at(end)].cost;
    if (spot.face >= mesh.face_count() || cost == 0 || cost > kMaxMeshLinkCost) return false;
    for (const MeshEdge& edge : mesh.edges_of(spot.face)) {
      if (side_of(edge.from, mesh.end_of(edge), spot.at) < 0) return false;
    }
  }
  return true;
}

bool has_sound_grid(const MeshView& mesh) {
  const FaceGrid& grid = mesh.grid;
  return grid.first.size() == uint64_t{grid.columns} * grid.rows + 1 &&
         std::ranges::is_sorted(grid.first) && grid.first.back() == grid.faces.size() &&
         std::ranges::all_of(grid.faces, [&](uint32_t face) { return face < mesh.face_count(); });
}

bool has_sound_numbers(const MeshView& mesh) {
  const auto is_finite = [](double number) { return std::isfinite(number); };
  return within(mesh.extent, {}, {kLatticeSide, kLatticeSide}) &&
         is_finite(mesh.lattice.origin.x + mesh.lattice.origin.y + mesh.lattice.steps_per_unit) &&
         mesh.lattice.steps_per_unit > 0 && std::ranges::all_of(mesh.heights, is_finite) &&
         (mesh.heights.empty() || mesh.heights.size() == mesh.vertex_count) &&
         (mesh.edge_heights.empty() || mesh.edge_heights.size() == mesh.edges.size()) &&
         std::ranges::all_of(mesh.edge_heights, is_finite) &&
         2 * mesh.links.size() <= mesh.corners.size() && mesh.corners.size() <= mesh.vertex_count &&
         mesh.vertex_count <= mesh.edges.size() + 2 * mesh.links.size();
}

}  // namespace

bool is_sound(const MeshView& mesh) {
  if (!has_sound_numbers(mesh) || !has_sound_lists(mesh)) return false;
  for (uint32_t face = 0; face < mesh.face_count(); ++face) {
    const std::span<const MeshEdge> edges = mesh.edges_of(face);
    if (!has_sound_edges(mesh, face)) return false;
    if (!is_convex(edges.size(), [&](size_t i) { return edges[i].from; })) return false;
  }
  return has_sound_corners(mesh) && has_sound_links(mesh) && has_sound_grid(mesh);
}

}  // namespace pf::rt
