#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/base/cost.hpp"

namespace pf::rt {

/// A 4-ary min-heap that holds each node at most once. Ties depend only on the calls made since
/// it was last empty, so searches pop in the same order on every platform.
class NodeHeap {
 public:
  struct Item {
    Cost key;
    Vertex node;
  };

  [[nodiscard]] bool allocate(const pf_allocator& allocator, size_t node_count) {
    return items_.allocate(allocator, node_count) &&
           slots_.allocate(allocator, node_count, kAbsent);
  }

  bool empty() const { return items_.empty(); }
  bool holds(Vertex node) const { return slots_[node] != kAbsent; }
  const Item& top() const { return items_[0]; }

  /// `key` must not exceed the key that `node` already has here.
  void push_or_lower(Vertex node, Cost key) {
    size_t slot = slots_[node];
    if (slot == kAbsent) {
      slot = items_.size();
      items_.resize(slot + 1);
    }
    while (slot > 0 && key < items_[(slot - 1) / kArity].key) {
      place(slot, items_[(slot - 1) / kArity]);
      slot = (slot - 1) / kArity;
    }
    place(slot, {key, node});
  }

  Item pop() {
    const Item least = top();
    const Item moved = items_.pop();
    const size_t size = items_.size();
    size_t slot = 0;
    for (size_t first = 1; first < size; first = slot * kArity + 1) {
      size_t child = first;
      Cost key = items_[first].key;
      for (size_t other = first + 1; other < std::min(first + kArity, size); ++other) {
        child = items_[other].key < key ? other : child;
        key = std::min(key, items_[other].key);
      }
      if (key >= moved.key) break;
      place(slot, items_[child]);
      slot = child;
    }
    place(slot, moved);
    slots_[least.node] = kAbsent;
    return least;
  }

  void clear() {
    for (const Item& item : items_) slots_[item.node] = kAbsent;
    items_.clear();
  }

 private:
  static constexpr size_t kArity = 4;
  static constexpr uint32_t kAbsent = UINT32_MAX;

  void place(size_t slot, Item item) {
    items_[slot] = item;
    slots_[item.node] = static_cast<uint32_t>(slot);
  }

  List<Item> items_;
  Buffer<uint32_t> slots_;
};

}  // namespace pf::rt
