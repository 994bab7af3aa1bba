// Chooses the entrances that a path passes.
//
// Within a top cluster a plan needs no queue. Each end carries its costs up the tree, with one
// product of a vector and a matrix at each level, and the least sum over the cut of any common
// ancestor wins. Between top clusters it is a best-first search, which takes a row of a matrix for
// each entrance that has become cheaper. The plan is then unpacked from the top down, by finding at
// each level the entrance on the cut that gives the least sum.
#pragma once

#include "runtime/base/node_heap.hpp"
#include "runtime/core/hpa/cluster_tree.hpp"

namespace pf::rt {

/// A plan crosses this leaf and leaves it by this entrance.
struct Hop {
  uint32_t leaf_number;
  uint32_t exit;
};

class Planner {
 public:
  /// What the kind of map knows of its tree, whatever edits come.
  struct Limits {
    size_t in_cluster;  ///< Entrances of one cluster, with those on its cut.
    size_t on_top;      ///< Entrances between top clusters.
    size_t hops;
    size_t clusters;
    size_t tops;
    size_t depth;
  };
  /// A lower bound on the cost from an entrance to the goal.
  struct Heuristic {
    PlanCost (*from)(const void* context, uint32_t entrance_id);
    const void* context;
  };

  /// `tree` must outlive this.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, const ClusterTree& tree,
                              Limits limits);

  /// Turns to another tree of the same shape, and within the same limits.
  void use(const ClusterTree& tree) { tree_ = &tree; }

  /// Returns room for the costs between an end and each entrance of its leaf.
  std::span<PlanCost> place_end(Side side, ClusterId leaf);
  /// After both ends are placed. `within_leaf` is the cost between them if they share a leaf.
  /// Returns PF_OK, PF_NO_PATH or PF_OUT_OF_NODES.
  pf_status plan(PlanCost within_leaf, Heuristic heuristic);

  /// The last one ends at the goal, and has no exit.
  std::span<const Hop> hops() const { return hops_; }
  /// Rows of matrices that were read, and costs of entrances that were worked out.
  uint64_t expanded() const { return expanded_; }
  uint64_t generated() const { return generated_; }

 private:
  /// Tags in the search between top clusters. Any other is the entrance that the path came from.
  static constexpr uint32_t kFromStart = UINT32_MAX;
  static constexpr uint32_t kFromBeyond = UINT32_MAX - 1;
  static constexpr uint32_t kFresh = UINT32_MAX - 2;  ///< From beyond, and not yet passed on.

  /// One end's ancestors by depth, and its costs at their entrances.
  struct Climb {
    std::array<ClusterId, ClusterTree::kMostDepth + 1> clusters;
    uint32_t leaf_depth;
    uint32_t depth;  ///< The least that has its costs.
  };
  /// Where the best plan so far passes from the start's climb to the goal's.
  struct Meeting {
    enum { kInLeaf, kOnCut, kOnTop } where = kInLeaf;
    PlanCost cost = kNoWay;
    uint32_t depth = 0;
    size_t entrance = 0;
  };
  struct TopState {
    uint32_t first = UINT32_MAX;  ///< Its place in `top_costs_` and `top_tags_`.
    uint32_t key = UINT32_MAX;    ///< While it is queued.
  };

  PlanCost* costs_at(Side side, uint32_t depth) {
    return climb_costs_.data() + (2 * size_t{depth} + side) * pitch_;
  }
  /// Returns the least of the end's costs at that depth.
  PlanCost climb_to(Side side, uint32_t depth);
  void meet_on_cuts();

  TopState& touch_top(ClusterId top);
  void search_tops(Heuristic heuristic);
  void pass_on(ClusterId top, Heuristic heuristic);
  size_t place_beyond(ClusterId top, size_t entrance) const;

  // Each of these adds the hops of one part of the plan. They are in unpack.cpp.
  void unpack();
  void unpack_tops();
  void leave_start(uint32_t depth, size_t entrance);
  void reach_goal(uint32_t depth, size_t entrance);
  void cross(ClusterId id, size_t from, size_t to);
  void leave_cut(ClusterId id, size_t on_cut, size_t to);
  void follow_cut(ClusterId id, size_t from, size_t to);
  void add_hop(ClusterId leaf, uint32_t exit);

  const ClusterTree* tree_ = nullptr;
  const MinPlus* math_ = nullptr;
  size_t pitch_ = 0;
  std::array<Climb, 2> climbs_{};
  Buffer<PlanCost> climb_costs_;
  Buffer<PlanCost> sums_;   ///< One row; and by depth, for searches along a cut.
  Buffer<uint32_t> nexts_;  ///< By depth, for those searches.
  Meeting meeting_;

  Buffer<TopState> tops_;  ///< By cluster.
  List<ClusterId> touched_;
  List<PlanCost> top_costs_;
  Buffer<PlanCost> top_bounds_;  ///< The heuristic, where a cost came from beyond.
  Buffer<uint32_t> top_tags_;
  NodeHeap open_;

  List<Hop> hops_;
  bool overflowed_ = false;
  uint64_t expanded_ = 0;
  uint64_t generated_ = 0;
};

}  // namespace pf::rt
