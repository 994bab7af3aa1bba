#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/grid/rectangle.hpp"

namespace pf::rt {

/// The cells that recent commits changed, as rectangles. It is a ring, which forgets the oldest.
class ChangeLog {
 public:
  static constexpr size_t kCapacity = 4096;

  [[nodiscard]] bool allocate(const pf_allocator& allocator) {
    return entries_.allocate(allocator, kCapacity);
  }

  /// `commit` is the world's count once it is done. Cells that come row by row share a rectangle.
  void add(uint64_t commit, Cell cell) {
    if (count_ - first_ == kCapacity) forgotten_commit_ = at(first_++).commit;
    at(count_++) = {commit, Rectangle::between(cell, cell)};
    while (count_ - first_ > 1 && absorb(at(count_ - 2), at(count_ - 1))) --count_;
  }

  /// Calls `visit(rectangle)` for each of the commits after the first `commit_count`, newest first.
  /// False, with no calls, if some are forgotten.
  template <class Visit>
  [[nodiscard]] bool for_each_since(uint64_t commit_count, Visit visit) const {
    if (commit_count < forgotten_commit_) return false;
    for (uint64_t index = count_; index-- > first_;) {
      const Entry& entry = entries_[index % kCapacity];
      if (entry.commit <= commit_count) break;
      visit(entry.cells);
    }
    return true;
  }

 private:
  struct Entry {
    uint64_t commit;
    Rectangle cells;
  };

  Entry& at(uint64_t index) { return entries_[index % kCapacity]; }

  /// Grows `entry` over `next`, if that lies to its right or below and the two make a rectangle.
  static bool absorb(Entry& entry, const Entry& next) {
    const Rectangle& a = entry.cells;
    const Rectangle& b = next.cells;
    const bool beside = a.top == b.top && a.bottom == b.bottom && a.right + 1 == b.left;
    const bool below = a.left == b.left && a.right == b.right && a.bottom + 1 == b.top;
    if (entry.commit != next.commit || !(beside || below)) return false;
    entry.cells = a.joined_with(b);
    return true;
  }

  Buffer<Entry> entries_;
  uint64_t first_ = 0;  ///< Entries are numbered from the first that was ever added.
  uint64_t count_ = 0;
  uint64_t forgotten_commit_ = 0;  ///< The latest that has lost an entry.
};

}  // namespace pf::rt
