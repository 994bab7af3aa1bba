#pragma once

#include <span>

#include "runtime/base/buffer.hpp"
#include "runtime/grid/world/region_layout.hpp"

namespace pf::rt {

/// Owns a block of words for each square, or none, and queues the squares that need repair.
/// Replaced blocks last until `keep` or `undo`, neither of which can fail.
template <class Word>
class RegionStore {
 public:
  using Block = std::span<const Word>;

  RegionStore() = default;
  RegionStore(const RegionStore&) = delete;
  RegionStore& operator=(const RegionStore&) = delete;
  ~RegionStore() {
    undo();
    for (const Block block : blocks_) release(block);
  }

  [[nodiscard]] bool allocate(const pf_allocator& allocator, const RegionLayout& layout) {
    allocator_ = allocator;
    layout_ = layout;
    const size_t count = layout.square_count();
    return blocks_.allocate(allocator, count, {}) && queued_.allocate(allocator, count, false) &&
           queue_.allocate(allocator, count);
  }

  const RegionLayout& layout() const { return layout_; }
  /// By square index.
  const Block* blocks() const { return blocks_.data(); }

  void touch(Cell cell) { queue_all(layout_.holders(cell)); }
  void touch_everything() { queue_all(layout_.places(0)); }
  void queue_parent(SquareId id) {
    if (id.level + 1 < layout_.levels()) queue(id.parent());
  }

  /// Calls `rebuild(id)` on the queued squares, children before parents, until one returns false.
  template <class Rebuild>
  [[nodiscard]] bool repair(Rebuild rebuild) {
    size_t next = 0;
    while (next < queue_.size() && rebuild(queue_[next].id)) ++next;
    return next == queue_.size();
  }

  /// Calls `visit(cells)` for each queued square that no larger one holds.
  template <class Visit>
  void for_each_outermost(Visit visit) const {
    for (const Before& before : queue_) {
      const SquareId id = before.id;
      if (id.level + 1 == layout_.levels() || !queued_[layout_.index(id.parent())])
        visit(layout_.cells(id));
    }
  }

  /// Once for each queued square. No words leave it without a block.
  [[nodiscard]] bool replace(SquareId id, Block words) {
    Word* block = nullptr;
    if (!words.empty()) {
      block = static_cast<Word*>(allocate_bytes(allocator_, words.size_bytes()));
      if (block == nullptr) return false;
      std::ranges::copy(words, block);
    }
    blocks_[layout_.index(id)] = {block, words.size()};
    return true;
  }

  void keep() {
    for (const Before& before : queue_) {
      const uint32_t index = layout_.index(before.id);
      if (blocks_[index].data() != before.block.data()) release(before.block);
      queued_[index] = false;
    }
    queue_.clear();
  }

  void undo() {
    for (Before& before : queue_) std::swap(blocks_[layout_.index(before.id)], before.block);
    keep();
  }

 private:
  struct Before {
    SquareId id;
    Block block;
  };

  void queue(SquareId id) {
    const uint32_t index = layout_.index(id);
    if (!std::exchange(queued_[index], true)) queue_.push({id, blocks_[index]});
  }
  void queue_all(const Rectangle& places) {
    places.for_each([&](Cell place) { queue({0, place.x, place.y}); });
  }
  void release(Block block) {
    release_bytes(allocator_, const_cast<Word*>(block.data()), block.size_bytes());
  }

  pf_allocator allocator_{};
  RegionLayout layout_;
  Buffer<Block> blocks_;
  Buffer<bool> queued_;
  List<Before> queue_;
};

}  // namespace pf::rt
