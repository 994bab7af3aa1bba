#pragma once

#include "runtime/grid/links.hpp"

namespace pf::rt {

/// Lists a grid's links, as they are now, by the home block of each end. A link is named by its
/// slot.
class BlockLinks {
 public:
  BlockLinks() = default;
  BlockLinks(const GridView& grid, const BlockLayout& layout) : grid_(&grid), layout_(layout) {}

  /// Calls `visit(link)` for each that a search in this direction can take from the block.
  template <class Visit>
  void for_each_leaving(BlockId block, Side side, Visit visit) const {
    if (grid_->links.empty()) return;
    const LinkIndex& index = *grid_->link_index;
    if (layout_.stride() == index.layout().stride()) {
      for (uint32_t link = index.first(block, side); link != kNoLink; link = index.next(link, side))
        visit(link);
      return;
    }
    const Rectangle cells = layout_.home_cells(block);
    index.for_each_near(cells, side, [&](uint32_t link) {
      if (cells.contains(end_of(grid_->links[link], side))) visit(link);
    });
  }
  template <class Visit>
  void for_each_arriving(BlockId block, Side side, Visit visit) const {
    for_each_leaving(block, opposite(side), visit);
  }

  /// Whether a link has come or gone since the last call.
  bool take_change() {
    const uint64_t now = grid_->link_index != nullptr ? grid_->link_index->version() : 0;
    return std::exchange(version_, now) != now;
  }

 private:
  const GridView* grid_ = nullptr;
  BlockLayout layout_;
  uint64_t version_ = 0;
};

}  // namespace pf::rt
