#pragma once

#include <array>
#include <optional>

#include "runtime/mesh/world/carver.hpp"
#include "runtime/mesh/world/mesh_copy.hpp"

namespace pf::rt {

/// Puts the pieces of carved faces into a world's mesh, and joins them to their neighbours. A face
/// that has pieces is itself closed.
class CarvedMesh {
 public:
  /// `mesh` must outlive this.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, MeshCopy& mesh);

  /// Leaves nothing of a face of the base.
  void clear(uint32_t face);
  /// After `clear`: gives the face those pieces, or with none makes it whole. False, and it stays
  /// clear, if there is no memory.
  [[nodiscard]] bool fill(uint32_t face, const std::optional<Patch>& patch);
  /// Once its neighbours are filled too.
  void stitch(uint32_t face);

  /// Calls `visit` with each edge of the face's open pieces, and with the neighbours' edges that
  /// leave a point of its border. That is at least one at each vertex that the face can change.
  template <class Visit>
  void for_each_edge_near(uint32_t face, Visit visit) const {
    const MeshView& view = mesh_->view;
    view.for_each_open_piece(face, [&](uint32_t piece) {
      for (uint32_t edge = view.faces[piece].first_edge; edge < view.faces[piece + 1].first_edge;
           ++edge) {
        visit(edge);
      }
    });
    for (const MeshEdge& edge : mesh_->base->edges_of(face)) {
      if (edge.twin == kNoEdge) continue;
      view.for_each_part(edge.twin, [&](uint32_t part) {
        visit(part);
        visit(view.edges[part].next);
      });
    }
  }

  /// Tells it which faces of the base, in order, hold a link's end. Those are no dead ends.
  [[nodiscard]] bool set_linked_faces(std::span<const uint32_t> faces);

 private:
  /// A face's edges run up to the next face's, so pieces lie in blocks whose last face takes up the
  /// edges that are left. A block of order k has 2^k faces.
  uint32_t take_block(uint32_t order);
  uint32_t pocket_rest(uint32_t base_edge) const;
  void join(uint32_t edge, uint32_t twin);

  MeshCopy* mesh_ = nullptr;
  Buffer<uint8_t> order_of_;                ///< By face of the base, of its block.
  std::array<uint32_t, 32> free_blocks_{};  ///< By order, chained through their first pieces.
  List<uint32_t> pocket_edges_;
  GrowingList<uint32_t> linked_faces_;
};

}  // namespace pf::rt
