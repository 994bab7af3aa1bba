#pragma once

#include "runtime/mesh/baked_mesh.hpp"
#include "runtime/mesh/carver.hpp"
#include "runtime/mesh/margin.hpp"

namespace pf::rt {

/// The most that one agent's mesh can hold in any world. Queries are given room for that much.
struct MeshRoom {
  uint32_t vertices, faces;
};
MeshRoom room_in_worlds(const BakedMesh& mesh);

/// Keeps an agent with a radius that far from closed faces, as from the mesh's own walls.
class ClosedMargins {
 public:
  /// `mesh` must outlive this.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, const BakedMesh& mesh);

  /// Sets `view` to the agent's mesh under `overlay`, which depends on nothing that came before.
  /// False if there is no memory; a set of faces that has been carved before never needs more.
  [[nodiscard]] bool carve(const MeshOverlay& overlay, MeshView& view);

 private:
  bool carve_round(uint32_t closed_face);
  bool carve_beside(uint32_t wall);

  const BakedMesh* mesh_ = nullptr;
  MeshView walls_;  ///< The ground that the radius is measured on, with its closed faces.
  /// The faces of `walls_`, and of the agent's own mesh, in order of their source numbers.
  Buffer<uint32_t> walls_by_source_, own_by_source_;
  MarginFaces margin_faces_;
  GrowingList<uint32_t> covered_;
  CarvedMesh carved_;
  Carver carver_;
};

}  // namespace pf::rt
