#include "runtime/search/node_table.hpp"

namespace pf::rt {

bool NodeTable::allocate(const pf_allocator& allocator, size_t node_count, size_t capacity) {
  capacity_ = static_cast<uint32_t>(capacity);
  const bool hash = capacity < node_count / 3;
  const size_t slot_count = hash ? 2 * capacity + 1 : node_count;
  return records_.allocate(allocator, slot_count, {}) &&
         owners_.allocate(allocator, hash ? slot_count : 0);
}

void NodeTable::reset() {
  room_ = capacity_;
  if (++stamp_ != 0) return;
  std::fill(records_.begin(), records_.end(), SearchNode{});
  stamp_ = 1;
}

}  // namespace pf::rt
