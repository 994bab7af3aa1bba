// Mends a block search after its grid has changed, in time that follows the costs which change.
//
// Each cost on a line was put there by one of the two blocks that share it. *Raising* a block
// settles it from the costs that its neighbours put there, and withdraws each of its own that it
// can no longer account for. That raises the block beyond in turn. Every raised block is then
// queued, and the search lowers them all again as usual.
#pragma once

#include "runtime/grid/blocks/block_search.hpp"

namespace pf::rt {

/// For a search that has no heuristic, and keeps every field.
class BlockRepair {
 public:
  [[nodiscard]] bool allocate(const pf_allocator& allocator, const BlockLayout& layout) {
    return waiting_.allocate(allocator, layout.count());
  }
  void clear() { waiting_.clear(); }

  /// Says that these cells, or links that end on them, have changed.
  void touch(BlockSearch& search, const Rectangle& cells);
  /// The search may go on only once this is true.
  bool done() const { return waiting_.empty(); }
  void raise_next(BlockSearch& search);

 private:
  /// One border of the block being raised.
  struct Line {
    BorderCosts* costs = nullptr;  ///< Null if it was never reached.
    BlockId beyond = kNoBlock;
    uint32_t own = 0;  ///< A bit for each cost that the block put there.
  };

  void wait(const BlockSearch& search, BlockId block, Cost least);
  static Line line_of(BlockSearch& search, BlockId block, const Rectangle& cells, size_t side);
  static void guard_corners(BlockSearch& search, BlockId block, std::array<Line, 4>& lines);

  NodeHeap waiting_;
};

}  // namespace pf::rt
