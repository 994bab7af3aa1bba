#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/grid/blocks/block_layout.hpp"
#include "runtime/grid/links.hpp"

namespace pf::rt {

/// Lists a grid's links by the home block of each end. A link is named by its place in the grid's.
class BlockLinks {
 public:
  [[nodiscard]] bool create(const pf_allocator& allocator, std::span<const GridLink> links,
                            const BlockLayout& layout) {
    if (links.empty()) return true;
    if (!first_.allocate(allocator, layout.count(), {kNoLink, kNoLink}) ||
        !next_.allocate(allocator, links.size())) {
      return false;
    }
    for (auto link = static_cast<uint32_t>(links.size()); link-- > 0;) {
      for (const Side side : {kForward, kBackward})
        next_[link][side] =
            std::exchange(first_[layout.home(end_of(links[link], side))][side], link);
    }
    return true;
  }

  /// Calls `visit(link)` for each that a search in this direction can take from the block.
  template <class Visit>
  void for_each_leaving(BlockId block, Side side, Visit visit) const {
    if (first_.empty()) return;
    for (uint32_t link = first_[block][side]; link != kNoLink; link = next_[link][side])
      visit(link);
  }
  template <class Visit>
  void for_each_arriving(BlockId block, Side side, Visit visit) const {
    for_each_leaving(block, opposite(side), visit);
  }

 private:
  Buffer<std::array<uint32_t, 2>> first_;  ///< By block, then by side.
  Buffer<std::array<uint32_t, 2>> next_;
};

}  // namespace pf::rt
