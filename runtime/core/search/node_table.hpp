#pragma once

#include <array>
#include <span>

#include "runtime/base/buffer.hpp"
#include "runtime/base/cost.hpp"

namespace pf::rt {

/// Six bytes that a search may keep with a node, so that expanding it waits for no other memory.
using NodeNote = std::array<uint16_t, 3>;

enum class NodeState : uint8_t { kOpen, kClosed, kReopened };

/// Nodes are numbered in the order that a search reaches them.
using NodeId = uint32_t;
inline constexpr NodeId kNoNode = UINT32_MAX;

struct SearchNode {
  Cost cost;
  Vertex vertex;
  NodeId parent;
  NodeNote note;
  NodeState state;
};

/// The nodes of one search, and which vertex has which.
///
/// Searches wait mostly for memory. So nodes lie side by side, and meeting a new vertex reads just
/// one bit. With a small capacity, a hash table replaces the arrays by vertex.
class NodeTable {
 public:
  [[nodiscard]] bool allocate(const pf_allocator& allocator, size_t vertex_count, size_t capacity);

  /// Afterwards the table is full at `limit` nodes, if its capacity is not less.
  void clear(size_t limit);

  /// `kNoNode` if `vertex` has none.
  NodeId find(Vertex vertex) const {
    if (hashed()) [[unlikely]] {
      return ids_[probe(vertex)];
    }
    return ((seen_[vertex / 64] >> (vertex % 64)) & 1) != 0 ? ids_[vertex] : kNoNode;
  }

  /// Gives `vertex` a node for the caller to fill in, or `kNoNode` if the table is full.
  NodeId add(Vertex vertex) {
    if (nodes_.size() == limit_) return kNoNode;
    const auto id = static_cast<NodeId>(nodes_.size());
    nodes_.resize(nodes_.size() + 1);
    nodes_[id].vertex = vertex;
    if (hashed()) [[unlikely]] {
      return ids_[probe(vertex)] = id;
    }
    seen_[vertex / 64] |= uint64_t{1} << (vertex % 64);
    return ids_[vertex] = id;
  }

  SearchNode& operator[](NodeId id) { return nodes_[id]; }
  const SearchNode& operator[](NodeId id) const { return nodes_[id]; }
  std::span<const SearchNode> all() const { return nodes_; }

 private:
  bool hashed() const { return seen_.data() == nullptr; }
  size_t probe(Vertex vertex) const {
    const uint32_t hash = vertex * 0x9E3779B1U;
    auto slot = static_cast<size_t>((uint64_t{hash} * ids_.size()) >> 32);
    while (ids_[slot] != kNoNode && nodes_[ids_[slot]].vertex != vertex) {
      if (++slot == ids_.size()) slot = 0;
    }
    return slot;
  }

  List<SearchNode> nodes_;
  size_t limit_ = 0;
  Buffer<NodeId> ids_;
  Buffer<uint64_t> seen_;
};

}  // namespace pf::rt
