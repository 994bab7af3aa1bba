#pragma once

#include "runtime/grid/blocks/block_layout.hpp"
#include "runtime/grid/links/shortcuts.hpp"

namespace pf::rt {

/// Stands for a link's id where a path walks, and ends a list of slots.
inline constexpr uint32_t kNoLink = UINT32_MAX;

/// Finds a grid's links by where they are, so that no search looks at them all. A link is named by
/// its *slot*, its place in the grid's array. All searches of the grid share one index.
class LinkIndex {
 public:
  /// Indexes the grid's links, with room for `capacity` slots, and points the grid here.
  [[nodiscard]] bool create(const pf_allocator& allocator, GridView& grid, size_t capacity);

  /// Follow these with a survey of the shortcuts.
  void insert(uint32_t slot, const GridLink& link);
  void erase(uint32_t slot, const GridLink& link);

  size_t capacity() const { return next_.size(); }
  size_t count() const { return count_; }
  /// Changes whenever a link comes or goes.
  uint64_t version() const { return version_; }

  const BlockLayout& layout() const { return layout_; }
  /// Lists, in order, the slots that a search on this side can take from the block's home cells.
  uint32_t first(BlockId block, Side side) const { return first_[block][side]; }
  uint32_t next(uint32_t slot, Side side) const { return next_[slot][side]; }
  /// Calls `visit(slot)` for those of every block that is home to one of `cells`.
  template <class Visit>
  void for_each_near(const Rectangle& cells, Side side, Visit visit) const {
    Rectangle::between(layout_.place_of(layout_.home({cells.left, cells.top})),
                       layout_.place_of(layout_.home({cells.right, cells.bottom})))
        .for_each([&](Cell place) {
          for (uint32_t slot = first(layout_.at(place.x, place.y), side); slot != kNoLink;
               slot = next(slot, side)) {
            visit(slot);
          }
        });
  }
  /// How many links start in each.
  const uint32_t* starts_by_row() const { return starts_by_row_.data(); }
  const uint32_t* starts_by_column() const { return starts_by_column_.data(); }

  Shortcuts shortcuts;

 private:
  /// Where the list that `link` belongs in names `slot`, or would.
  uint32_t& place_in_list(uint32_t slot, const GridLink& link, Side side);
  void count(const GridLink& link, int32_t change);

  BlockLayout layout_;
  Buffer<std::array<uint32_t, 2>> first_;  ///< By block, then by side.
  Buffer<std::array<uint32_t, 2>> next_;
  Buffer<uint32_t> starts_by_row_;
  Buffer<uint32_t> starts_by_column_;
  size_t count_ = 0;
  uint64_t version_ = 0;
};

}  // namespace pf::rt
