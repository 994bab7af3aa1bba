#include "runtime/mesh/world/mesh_copy.hpp"

namespace pf::rt {

bool MeshCopy::create(const pf_allocator& allocator, const MeshView& mesh) {
  // Enough for the first hundred obstacles, so that they copy no array.
  constexpr size_t kSpareFaces = 8192;
  const auto copy = [&]<class T>(GrowingList<T>& list, std::span<const T> items, size_t spare) {
    list = GrowingList<T>(allocator);
    // Writing to the spare room now saves commits from waiting for its pages.
    return list.assign(items.size() + spare, {}) && list.assign(items);
  };
  base = &mesh;
  view = mesh;
  view.edge_heights = {};
  view.surface = {};
  view.overlay.base = &mesh;
  corner_room = mesh.first_link_end();
  link_end_room = static_cast<uint32_t>(2 * mesh.links.size());
  plain_room = mesh.vertex_count - first_plain();
  const size_t spare = std::min<size_t>(kSpareFaces, 16 * mesh.faces.size());
  if (!copy(edges, mesh.edges, kEdgesPerPiece * spare) || !copy(faces, mesh.faces, spare) ||
      !copy(pieces, {}, faces.capacity()) || !copy(next_part, {}, edges.capacity()) ||
      !copy(corners, mesh.corners, 0) || !copy(heights, mesh.heights, 0) || !copy(links, {}, 0) ||
      !copy(link_ends, {}, 0) || !copy(islands, {}, 0)) {
    return false;
  }
  for (uint32_t face = 0; face < mesh.face_count(); ++face) {
    pieces.add({face, kNoFace, 0});
    faces[face].first_link_end = faces[face].island = 0;
  }
  for (uint32_t edge = 0; edge < mesh.edges.size(); ++edge) next_part.add(edge);
  face_room = static_cast<uint32_t>(mesh.face_count() + spare);
  update_view();
  return true;
}

bool MeshCopy::reserve_faces(size_t count) {
  if (count <= face_room) return true;
  MeshRoom larger = room();
  larger.faces = static_cast<uint32_t>(count + count / 2);
  const bool has_room = followers.reserve(larger) && faces.reserve(size_t{larger.faces} + 1) &&
                        pieces.reserve(larger.faces);
  if (has_room) face_room = larger.faces;
  update_view();
  return has_room;
}

void MeshCopy::update_view() {
  view.vertex_count = first_plain() + plain_room;
  view.edges = edges;
  view.faces = faces;
  view.corners = {corners.data(), corner_room + 2 * links.size()};
  view.heights = heights;
  view.links = links;
  view.link_ends = link_ends;
  view.overlay.pieces = pieces;
  view.overlay.next_part = next_part;
  view.overlay.islands = islands;
}

bool MeshCopy::widen(uint32_t MeshCopy::* room, uint32_t count) {
  const bool is_last = room == &MeshCopy::plain_room;
  const Vertex moved = room == &MeshCopy::corner_room ? corner_room
                       : is_last                      ? view.vertex_count
                                                      : first_plain();
  const auto open_gap = [&](auto& list) {
    const size_t size = list.size();
    list.add_copies(count, {});
    std::rotate(list.begin() + moved, list.begin() + size, list.end());
  };
  MeshRoom larger = this->room();
  larger.vertices += count;
  larger.links += room == &MeshCopy::link_end_room ? count / 2 : 0;
  const bool has_room = uint64_t{view.vertex_count} + count < kNoVertex / 2 &&
                        followers.reserve(larger) &&
                        corners.reserve(corners.size() + (is_last ? 0 : count)) &&
                        (base->heights.empty() || heights.reserve(heights.size() + count));
  if (has_room) {
    if (!base->heights.empty()) open_gap(heights);
    if (!is_last) open_gap(corners);
    for (MeshEdge& edge : edges)
      edge.vertex += edge.vertex >= moved && edge.vertex != kNoVertex ? count : 0;
    for (Vertex& end : link_ends) end += end >= moved ? count : 0;
    this->*room += count;
  }
  update_view();
  return has_room;
}

}  // namespace pf::rt
