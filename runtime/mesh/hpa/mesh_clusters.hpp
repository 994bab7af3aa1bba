#pragma once

#include "runtime/core/hpa/planner.hpp"
#include "runtime/mesh/hpa/entrances.hpp"
#include "runtime/mesh/hpa/face_splitter.hpp"
#include "runtime/mesh/hpa/leaf_search.hpp"

namespace pf::rt {

inline PlanCost plan_cost_of_steps(double steps) {
  return steps < 0x1p60 ? plan_cost(static_cast<Cost>(static_cast<int64_t>(steps))) : kNoWay;
}

/// The cluster tree of a mesh. Its shape depends only on the base's faces, and never changes.
/// A call that returns false has run out of memory.
class MeshClusters {
 public:
  pf_allocator allocator{};

  /// Another tree of the same mesh saves it from finding the shape again.
  [[nodiscard]] bool create(const PricedMesh& ground, MeshRoom room,
                            const MeshClusters* like = nullptr);
  /// Catches up with a commit that changed these faces of the base, and perhaps any link. Follow it
  /// with `settle`.
  [[nodiscard]] bool repair(const PricedMesh& ground, MeshRoom room,
                            std::span<const uint32_t> faces);
  void settle(bool is_kept);

  const ClusterTree& tree() const { return tree_; }
  double spacing() const { return spacing_; }
  const EntranceIds& ids() const { return ids_; }
  ClusterId leaf_of(uint32_t whole) const { return leaf_of_[whole]; }
  /// They only grow.
  Planner::Limits limits() const {
    return {most_entrances_,
            top_count_ * most_entrances_,
            2 * tree_.size() + 256,
            tree_.size(),
            top_count_,
            tree_.depth()};
  }

 private:
  void add_clusters(FaceSplitter& splitter, std::span<FaceSplitter::Face> faces, ClusterId parent);
  bool find_shape(const MeshView& base);
  void copy_shape(const MeshClusters& like);
  double spacing_between(uint32_t whole, uint32_t beyond) const;
  bool list_entrances(const MeshView& mesh, uint32_t whole);
  void mark(uint32_t whole);
  bool price_leaf(const PricedMesh& ground, MeshRoom room, uint32_t whole);
  bool price_marked(const PricedMesh& ground, MeshRoom room);

  ClusterTree tree_;
  double spacing_ = 0;
  EntranceIds ids_;
  Buffer<ClusterId> leaf_of_;
  Buffer<uint32_t> face_counts_;  ///< By cluster.
  size_t top_count_ = 0;
  size_t most_entrances_ = 0;

  List<uint32_t> marked_;
  Buffer<bool> is_marked_;
  GrowingList<uint32_t> linked_, linked_next_;  ///< The leaves with links, as kept and as repaired.
  bool is_repaired_ = false;
  LeafSearch search_;
  GrowingList<MeshEntrance> found_;
  GrowingList<Entrance> entrances_;
  GrowingList<CostCode> codes_;
};

}  // namespace pf::rt
