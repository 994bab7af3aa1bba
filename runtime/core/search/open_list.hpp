// A calendar queue: buckets that wrap round as the keys rise.
#pragma once

#include <array>
#include <bit>

#include "runtime/base/buffer.hpp"
#include "runtime/base/cost.hpp"

namespace pf::rt {

/// An exact priority queue that takes constant time for keys a little above the last one popped.
///
/// Those keys go to a wheel of buckets. A bucket is a stack whose keys never rise towards its top,
/// so the newest of equal keys pops first, which sends A* straight down a tie. Any key that does
/// not fit the wheel goes to a heap. A node may be pushed again with a lower key; the caller skips
/// the outdated item when it pops.
class OpenList {
 public:
  struct Item {
    Cost key;
    Vertex node;
  };

  /// For up to `node_count` different nodes.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, size_t node_count);

  /// Empties the list, and sizes its buckets for keys up to `usual_rise` above the last popped.
  void reset(Cost usual_rise);

  bool empty() const { return used_words_ == 0 && heap_.empty(); }

  void push(Cost key, Vertex node) {
    const Cost turn = key >> shift_;
    const size_t bucket = turn % kBuckets;
    const Slot top = tops_[bucket];
    if (turn - turn_ >= kBuckets || key > entries_[top].key || free_ == kNone) [[unlikely]] {
      push_slowly({key, node});
      return;
    }
    push_on_top(bucket, {key, node});
  }

  /// The list must not be empty.
  Item pop() {
    if (used_words_ == 0) return pop_from_heap();
    const size_t bucket = first_used_bucket(turn_);
    const Entry entry = entries_[tops_[bucket]];
    if (!heap_.empty() && heap_[0].key < entry.key) return pop_from_heap();
    release(tops_[bucket]);
    const uint64_t word = used_[bucket / 64] ^ (uint64_t{entry.next == kNone} << (bucket % 64));
    used_[bucket / 64] = word;
    used_words_ ^= uint64_t{word == 0} << (bucket / 64);
    turn_ = entry.key >> shift_;
    return {entry.key, entry.node};
  }

 private:
  using Slot = uint16_t;
  struct Entry {
    Cost key;
    Vertex node;
    Slot next;
  };

  static constexpr size_t kBuckets = size_t{64} * 64;
  /// Ends every stack. Its key is above all others.
  static constexpr Slot kNone = 0;

  size_t first_used_bucket(Cost turn) const {
    const size_t from = turn % kBuckets;
    const uint64_t ahead = used_[from / 64] >> (from % 64);
    if (ahead != 0) return from + std::countr_zero(ahead);
    const int after = static_cast<int>(from / 64) + 1;
    const size_t word = (after + std::countr_zero(std::rotr(used_words_, after))) % 64;
    return word * 64 + std::countr_zero(used_[word]);
  }

  void insert(Slot& link, Item item) {
    const Slot slot = free_;
    free_ = entries_[slot].next;
    entries_[slot] = {item.key, item.node, link};
    link = slot;
  }
  void push_on_top(size_t bucket, Item item) {
    insert(tops_[bucket], item);
    used_[bucket / 64] |= uint64_t{1} << (bucket % 64);
    used_words_ |= uint64_t{1} << (bucket / 64);
  }
  void release(Slot& link) {
    const Slot slot = link;
    link = entries_[slot].next;
    entries_[slot].next = free_;
    free_ = slot;
  }

  bool can_turn_back_to(Cost turn) const;
  void push_slowly(Item item);
  Item pop_from_heap();
  void drop_repeats_from_heap();

  Cost turn_ = 0;  ///< The wheel holds keys with `key >> shift_` from here to `kBuckets` on.
  uint64_t used_words_ = 0;
  int shift_ = 0;
  Slot free_ = kNone;
  std::array<uint64_t, kBuckets / 64> used_{};
  Buffer<Slot> tops_;
  Buffer<Entry> entries_;
  List<Item> heap_;
};

}  // namespace pf::rt
