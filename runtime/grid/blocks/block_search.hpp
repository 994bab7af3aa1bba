// A best-first search whose nodes are blocks of cells: Yap, Burch, Holte and Schaeffer, "Block A*"
// (2011), with the kernel of block_kernel.hpp in place of their database. It is exact for any
// terrain and needs no index.
//
// The search remembers only the costs on the lines between blocks. Visiting a block settles it from
// its four lines, and each line that comes out cheaper queues the block beyond. That block's key is
// the least cost plus heuristic among the cells that were improved, so no path that is still to be
// found costs less than the least key. The costs inside a block, its field, are kept for the latest
// blocks, and settled again for a path that passes an earlier one.
#pragma once

#include "runtime/base/node_heap.hpp"
#include "runtime/grid/blocks/block_heuristic.hpp"
#include "runtime/grid/blocks/block_links.hpp"

namespace pf::rt {

class BlockSearch {
 public:
  /// Enough fields for a near path, or for one leg of HPA*, and few enough to stay in the cache.
  static constexpr size_t kRecentFields = 64;

  struct Capacity {
    size_t lines = SIZE_MAX;
    size_t fields = kRecentFields;
  };

  /// `grid` must outlive this. Its cells may change between searches.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, const GridView& grid,
                              const BlockLayout& layout, Capacity capacity);
  bool allocated() const { return grid_ != nullptr; }

  /// For the searches that follow.
  void set_pricing(const Pricing& pricing) { pricing_ = pricing; }
  const Pricing& pricing() const { return pricing_; }
  BlockHeuristic heuristic_for(Side side, Cell seed, Cell target) const {
    return {*grid_, side, seed, target, pricing_.scale(*grid_)};
  }

  /// Starts afresh. Forward costs are those of paths from the seeds, and backward ones to them.
  void begin(Side side, const BlockHeuristic& heuristic = {});
  /// Starts again from the same seeds, with no heuristic.
  void restart();
  /// Gives a cell a cost of zero, for as long as it is open.
  void seed(Cell cell) { seed(cell, layout_.home(cell)); }
  void seed(Cell cell, BlockId block);

  /// No path to the heuristic's target, or without one to any cell, is yet to be found below this.
  Cost least_key() const { return open_.empty() ? kNoCost : heuristic_.bound(open_.top().key); }
  /// Visits the block with the least key, and returns it.
  BlockId visit_best();
  /// Visits a block until nothing in it can be lowered.
  void settle(BlockId block);
  /// The costs from or to one cell, without leaving the block. It ends any search.
  const BlockField& settle_alone(BlockId block, Side side, Cell cell, bool block_is_loaded);
  /// Whether a visit has found no room for a line, after which costs may be too high.
  bool overflowed() const { return overflowed_; }

  bool has_visited(BlockId block) const { return blocks_[block].field != kNever; }
  /// Whether a block that holds any of these cells has been queued or visited.
  bool has_touched(const Rectangle& cells) const;
  /// Of a visited block. Valid until the next visit or call.
  const BlockField& field_of(BlockId block);
  /// The same, for a search with a field for every block.
  const BlockField& kept_field_of(BlockId block) const { return fields_[blocks_[block].field]; }
  /// The least cost that has been found for a cell, or kNoCost.
  Cost cost_at(Cell cell);
  /// The link by which a path of at most `cost` reaches `cell`, or null.
  const GridLink* link_into(Cell cell, Cost cost) const;

  const GridView& grid() const { return *grid_; }
  const BlockLayout& layout() const { return layout_; }
  const BlockLinks& links() const { return links_; }
  Side side() const { return side_; }
  const BlockHeuristic& heuristic() const { return heuristic_; }
  /// Every block that has been queued or visited.
  std::span<const BlockId> touched() const { return touched_; }
  uint64_t expanded() const { return expanded_; }
  uint64_t generated() const { return generated_; }

 private:
  friend class BlockRepair;
  static constexpr uint32_t kNever = UINT32_MAX;

  struct Block {
    Cost key = kNoCost;  ///< Unless something in it may be lowered.
    /// Places in `lines_` of its east and south borders. The first line is never reached.
    std::array<uint32_t, 2> lines{};
    uint32_t field = kNever;  ///< Its place in `fields_`, unless another has taken that since.
    /// For each of those lines, a bit for each cost that this block put there, not the one beyond.
    std::array<uint16_t, 2> lowered_by_self{};
    uint32_t touched = 0;  ///< These two are as wide as lets it be copied in whole words.
    uint32_t seeded = 0;
  };
  using SeedRows = std::array<uint16_t, kBlockSide>;

  void clear();
  Block& touch(BlockId block);
  void queue(BlockId block, Cost key);
  void visit(BlockId block);
  void load(const Rectangle& cells) { kernel_.load(*grid_, pricing_, cells, side_); }
  /// Records that `block` put these costs on its line with `beyond`.
  void claim_costs(BlockId block, BlockId beyond, size_t border, uint32_t cells) {
    uint16_t& by_first = blocks_[std::min(block, beyond)].lowered_by_self[border % 2];
    by_first = static_cast<uint16_t>(block < beyond ? by_first | cells : by_first & ~cells);
  }
  /// At the far end of a link that leaves the block with these cells; kNoCost if it is not usable.
  Cost cost_across(uint32_t index, const Rectangle& cells, const BlockField& field) const;
  bool holds_field(BlockId block) const {
    return has_visited(block) && field_owners_[blocks_[block].field] == block;
  }
  BlockField& claim_field(BlockId block);
  BlockKernel::Inputs inputs_of(BlockId block, const Rectangle& cells);
  void take_links(BlockId block, const Rectangle& cells, const BlockField& field);

  const GridView* grid_ = nullptr;
  BlockLayout layout_;
  BlockLinks links_;
  BlockKernel kernel_;
  Pricing pricing_;

  Side side_ = kForward;
  BlockHeuristic heuristic_;
  Buffer<Block> blocks_;
  Buffer<SeedRows> seed_rows_;  ///< By block, where it is seeded.
  Buffer<Cost> arrivals_;       ///< By link: the cost at its far end.
  List<BlockSeed> seeds_;       ///< Of the block being visited.
  List<BlockId> touched_;
  List<BorderCosts> lines_;
  Buffer<BlockField> fields_;
  Buffer<BlockId> field_owners_;
  uint32_t next_field_ = 0;
  NodeHeap open_;
  bool overflowed_ = false;
  uint64_t expanded_ = 0;
  uint64_t generated_ = 0;
};

}  // namespace pf::rt
