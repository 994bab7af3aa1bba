#include "runtime/core/search/node_table.hpp"

namespace pf::rt {

bool NodeTable::allocate(const pf_allocator& allocator, size_t vertex_count, size_t capacity) {
  constexpr size_t kSlotsPerNode = 4;
  if (!nodes_.allocate(allocator, capacity)) return false;
  if (capacity < vertex_count / (2 * kSlotsPerNode)) {
    seen_ = {};
    return ids_.allocate(allocator, capacity * kSlotsPerNode, kNoNode);
  }
  return ids_.allocate(allocator, vertex_count) &&
         seen_.allocate(allocator, vertex_count / 64 + 1, 0);
}

void NodeTable::clear(size_t limit) {
  limit_ = std::min(limit, nodes_.capacity());
  if (hashed()) {
    // Newest first, so that no probe meets a gap.
    for (; !nodes_.empty(); nodes_.pop()) ids_[probe(nodes_.back().vertex)] = kNoNode;
  } else if (nodes_.size() < seen_.size() / 4) {
    for (const SearchNode& node : nodes_) seen_[node.vertex / 64] = 0;
  } else {
    std::ranges::fill(seen_, 0);
  }
  nodes_.clear();
}

}  // namespace pf::rt
