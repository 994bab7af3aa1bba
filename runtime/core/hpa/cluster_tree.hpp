// The index of HPA* (Botea, Müller and Schaeffer, 2004), held as binary trees of matrices.
//
// A kind of map cuts itself into leaves, chooses entrances between them, and prices the paths
// between each leaf's entrances. Everything above that knows no map. A parent joins its two halves
// with min-plus products: first the costs along the cut between them, then from the cut to its
// border, then across its border. The roots of the trees are the top clusters.
//
// A change rebuilds a leaf and its ancestors, and stops at the first whose matrix comes out the
// same. So the tree depends only on the map as it is now, whatever edits led there.
#pragma once

#include "runtime/base/growing_list.hpp"
#include "runtime/core/hpa/cluster.hpp"

namespace pf::rt {

class ClusterTree {
 public:
  /// No leaf lies deeper than this.
  static constexpr uint32_t kMostDepth = 31;

  /// Clusters are numbered depth first, so a cluster's first half is the next one.
  struct Node {
    ClusterShape* block = nullptr;
    ClusterId parent = kNoCluster;
    ClusterId top = 0;
    uint32_t second = 0;  ///< Its second half; or, for a leaf, the kind of map's number for it.
    uint8_t depth = 0;
    bool is_leaf = true;
    bool queued = false;
  };

  ClusterTree() = default;
  ClusterTree(const ClusterTree&) = delete;
  ClusterTree& operator=(const ClusterTree&) = delete;
  ~ClusterTree();
  void swap(ClusterTree& other) noexcept;

  [[nodiscard]] bool allocate(const pf_allocator& allocator, size_t leaf_count);
  /// Adds a top cluster, or the next half of `parent`. It is a leaf with this number until it is
  /// given halves of its own.
  ClusterId add(ClusterId parent, uint32_t leaf_number);

  /// The lowest cluster that holds both, or kNoCluster if they lie in different top clusters.
  ClusterId common_ancestor(ClusterId leaf, ClusterId other) const;
  /// The rank of an entrance between two leaves.
  uint32_t rank_between(ClusterId leaf, ClusterId other) const;
  /// Replaces a leaf's entrances, which are in order, and the square matrix of their costs.
  /// Unless it is `directed`, each costs the same both ways, and only the lower triangle is read.
  [[nodiscard]] bool set_leaf(ClusterId leaf, std::span<const Entrance> entrances,
                              const CostCode* costs, bool directed);
  /// Rebuilds what rests on the leaves that were set. Follow it with `keep`, or with `undo` if
  /// either ran out of memory.
  [[nodiscard]] bool repair();
  void keep();
  void undo();

  size_t size() const { return nodes_.size(); }
  const Node& node(ClusterId id) const { return nodes_[id]; }
  Cluster cluster(ClusterId id) const { return Cluster(nodes_[id].block); }
  ClusterId half(ClusterId id, size_t which) const {
    return which == 0 ? id + 1 : nodes_[id].second;
  }
  /// The top cluster beyond an entrance of another.
  static ClusterId beyond(ClusterId top, Entrance entrance) {
    return top ^ (entrance.rank - kMostDepth - 1);
  }
  uint32_t depth() const { return depth_; }
  size_t bytes() const;

 private:
  struct Replaced {
    ClusterId id;
    ClusterShape* block;
  };

  /// Gives a cluster a new block, whose arrays the caller fills. Null if memory ran out.
  ClusterShape* replace(ClusterId id, size_t count, size_t cut, bool directed);
  void queue_parent_if_changed(ClusterId id);
  bool join_halves(ClusterId id);
  void release(ClusterShape* block) const;

  pf_allocator allocator_{};
  uint32_t depth_ = 0;
  List<Node> nodes_;
  GrowingList<Replaced> journal_;
  List<ClusterId> queue_;  ///< A heap, which gives halves before their parent.
  GrowingList<PlanCost> costs_;
  GrowingList<CostCode> codes_;
};

}  // namespace pf::rt
