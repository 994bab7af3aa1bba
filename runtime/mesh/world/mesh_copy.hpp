#pragma once

#include "runtime/base/growing_list.hpp"
#include "runtime/mesh/mesh_view.hpp"
#include "runtime/mesh/world/followers.hpp"

namespace pf::rt {

/// Each face number that a world adds comes with this many edges.
inline constexpr size_t kEdgesPerPiece = 5;

/// The most edges that a mesh made from `base` can have with that much room.
inline size_t edge_room(const MeshView& base, MeshRoom room) {
  return base.edges.size() + kEdgesPerPiece * size_t{room.faces - base.face_count()};
}

/// A world's own arrays for one agent's mesh. Between commits they make a mesh with real walls and
/// corners, which searches run on as they do on a baked one.
///
/// The base's faces and edges keep their numbers, and pieces come after them. Vertices are numbered
/// as in a baked mesh, with spare numbers in each range: corners, then link ends, then the rest.
struct MeshCopy {
  const MeshView* base = nullptr;
  MeshView view;

  GrowingList<MeshEdge> edges;
  GrowingList<MeshFace> faces;
  GrowingList<MeshPiece> pieces;
  GrowingList<uint32_t> next_part;
  GrowingList<MeshCorner> corners;
  GrowingList<double> heights;
  GrowingList<MeshLinkRecord> links;
  GrowingList<Vertex> link_ends;
  GrowingList<MeshIsland> islands;
  uint32_t corner_room = 0, link_end_room = 0, plain_room = 0, face_room = 0;
  /// Whatever keeps something for each vertex or face. They grow before the mesh does.
  mutable Followers followers;

  /// `mesh` must outlive this.
  [[nodiscard]] bool create(const pf_allocator& allocator, const MeshView& mesh);
  /// Call it when an array has moved or changed its size.
  void update_view();
  /// Adds spare vertex numbers at the end of one of the three ranges, and moves the later ones up.
  [[nodiscard]] bool widen(uint32_t MeshCopy::* room, uint32_t count);
  /// Makes room for this many faces in all.
  [[nodiscard]] bool reserve_faces(size_t count);

  Vertex first_plain() const { return corner_room + link_end_room; }
  MeshRoom room() const { return {view.vertex_count, face_room, link_end_room / 2}; }
};

}  // namespace pf::rt
