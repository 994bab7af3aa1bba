#pragma once

#include "runtime/base/lazy.hpp"
#include "runtime/mesh/hpa/mesh_clusters.hpp"
#include "runtime/mesh/world/components.hpp"
#include "runtime/mesh/world/placed_links.hpp"
#include "runtime/mesh/world/vertex_numbers.hpp"

namespace pf::rt {

/// One agent's mesh in a world. A commit carves again only the faces that its edits touch, and what
/// searches find there depends only on the edits as they are now.
class EditedMesh {
 public:
  /// Both must outlive this, which must not move.
  [[nodiscard]] bool create(const pf_allocator& allocator, const BakedMesh& base,
                            const MeshEdits& edits);

  /// Catches up with the edits that are being committed. If it runs out of memory, undo those and
  /// call it again, which cannot fail.
  [[nodiscard]] bool update();
  /// Then repairs the cluster trees that rest on it.
  [[nodiscard]] bool repair_indexes();
  /// Ends a commit.
  void settle(bool is_kept);

  /// For the agent's own costs. Null if memory ran out.
  const MeshClusters* clusters(double spacing) const {
    return clusters_.get(PricedMesh{&view(), &base_->areas, spacing}, room());
  }

  const BakedMesh& base() const { return *base_; }
  const MeshView& view() const { return mesh_.view; }
  MeshRoom room() const { return mesh_.room(); }
  Followers& followers() const { return mesh_.followers; }
  bool differs() const { return !cutters_.empty() || !links_.as_baked(); }
  std::span<const uint32_t> new_links() const { return links_.new_links(); }
  /// During a commit, the faces of the base whose pieces or edges may have changed.
  std::span<const uint32_t> dirty() const { return cutters_.dirty(); }

 private:
  template <class Visit>
  void for_each_dirty_edge(Visit visit) const;
  bool carve_dirty_faces();

  const BakedMesh* base_ = nullptr;
  MeshCopy mesh_;
  Cutters cutters_;
  CarvedMesh carved_;
  VertexNumbers numbers_;
  Components components_;
  PlacedLinks links_;
  Lazy<MeshClusters> clusters_;
};

}  // namespace pf::rt
