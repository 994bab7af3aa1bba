#pragma once

#include <optional>

#include "runtime/base/lazy.hpp"
#include "runtime/core/hpa/planner.hpp"
#include "runtime/grid/blocks/block_search.hpp"
#include "runtime/grid/hpa/entrances.hpp"
#include "runtime/grid/hpa/hpa_options.hpp"

namespace pf::rt {

/// The cluster tree of a grid, whose leaves are its blocks.
class GridClusters {
 public:
  pf_allocator allocator{};

  /// `grid` must outlive this, and is read again by each repair.
  [[nodiscard]] bool create(const GridView& grid, const HpaOptions& options);

  /// Says that a cell, or a link that ends there, has changed.
  void touch(Cell cell);
  /// Follow it with `keep`, or with `undo` if memory ran out.
  [[nodiscard]] bool repair();
  void keep();
  void undo();

  const ClusterTree& tree() const { return tree_; }
  const BlockLayout& layout() const { return search_.layout(); }
  ClusterId leaf_of(BlockId block) const { return leaves_[block]; }
  Planner::Limits limits() const;

  /// The cost between an entrance of a block and the seeds of its field, in the tree's units.
  static PlanCost cost_at(const BlockSearch& search, BlockId block, const BlockField& field,
                          EntranceId entrance);
  /// A world counts in finer units while any cell has terrain, so the tree always does.
  static PlanCost in_tree_units(const GridView& grid, Cost cost) {
    return plan_cost(cost < kNoCost && grid.terrain == nullptr ? cost * 2 * kPlain : cost);
  }

 private:
  enum class Stage : uint8_t { kIdle, kQueued, kBuilt };

  /// What links and one-way steps decide. A repair that changes it builds a new tree.
  struct Shape {
    int32_t top_side;  ///< In blocks, at most.
    bool directed;
    bool operator==(const Shape&) const = default;
  };
  struct Replaced {
    ClusterTree tree;
    Buffer<ClusterId> leaves;
    Shape shape;
  };

  Shape shape_now() const;
  bool replace_tree(Shape shape);
  void swap_with_replaced();
  void split(ClusterId parent, const Rectangle& places);
  void queue(BlockId block);
  void list_entrances(BlockId block);
  void queue_neighbours_that_differ(BlockId block);
  bool build_leaf(BlockId block);

  ClusterTree tree_;
  BlockSearch search_;
  HpaOptions options_;
  Shape shape_{};
  std::optional<Replaced> replaced_;  ///< Until the repair is kept or undone.
  Buffer<ClusterId> leaves_;          ///< By block.
  Buffer<Stage> stages_;              ///< By block, in the repair under way.
  List<BlockId> queue_;
  List<Entrance> entrances_;  ///< Of the leaf being built.
  GrowingList<CostCode> codes_;
};

struct LazyClusters : Lazy<GridClusters> {
  HpaOptions options;

  const GridClusters* get(const GridView& grid) const { return Lazy::get(grid, options); }
};

}  // namespace pf::rt
