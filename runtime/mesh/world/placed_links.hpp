#pragma once

#include "runtime/mesh/world/carved_mesh.hpp"
#include "runtime/mesh/world/cutters.hpp"

namespace pf::rt {

/// Where an agent would stand at a link's end on the mesh as it was built, if anywhere.
std::optional<MeshSpot> place_link_end(const BakedMesh& mesh, const pf_position& end);

/// Lists in a world's mesh the links that one agent can take now, in the order of their ids.
class PlacedLinks {
 public:
  /// All must outlive this.
  void bind(const pf_allocator& allocator, const BakedMesh& base, const MeshEdits& edits,
            MeshCopy& mesh);

  /// Before any piece goes.
  void clear();
  /// These two return false if there is no memory. Islands follow once components are right.
  [[nodiscard]] bool place(Cutters& cutters, CarvedMesh& carved);
  void number_islands();

  /// The places of the links that are new or have a moved end, and so may make a path cheaper.
  std::span<const uint32_t> new_links() const { return new_links_; }
  bool as_baked() const {
    return new_links_.empty() && mesh_->links.size() == base_->merged.links.size();
  }

 private:
  std::optional<MeshSpot> stand_near(MeshSpot end, Cutters& cutters, bool& has_room) const;
  bool add(MeshLinkRecord link, std::array<MeshSpot, 2> ends, bool is_baked, Cutters& cutters);
  void group_ends();

  const BakedMesh* base_ = nullptr;
  const MeshEdits* edits_ = nullptr;
  MeshCopy* mesh_ = nullptr;
  GrowingList<uint32_t> new_links_;
  GrowingList<uint32_t> linked_faces_;  ///< Of the base, where it has no link's end itself.
  GrowingList<uint32_t> parents_;
};

}  // namespace pf::rt
