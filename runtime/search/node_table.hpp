#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/base/cost.hpp"

namespace pf::rt {

/// The last move of a path. Only grids give it a meaning; see `direction.hpp`.
enum class Direction : uint8_t;

enum class NodeState : uint8_t { kOpen, kClosed, kReopened };

struct SearchNode {
  Cost cost;
  Vertex parent;
  uint16_t stamp;  ///< An old stamp means unseen, so a new search clears nothing.
  Direction arrival;
  NodeState state;
};

/// What a search knows of each node: an array by node, or a hash table if that is smaller.
class NodeTable {
 public:
  /// A search may claim up to `capacity` of the `node_count` nodes.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, size_t node_count, size_t capacity);

  /// Forgets every node.
  void reset();

  /// The record of `node` if it has been claimed, or else the record that it would take.
  SearchNode& operator[](Vertex node) { return records_[slot_of(node)]; }
  const SearchNode& operator[](Vertex node) const { return records_[slot_of(node)]; }

  bool claimed(const SearchNode& record) const { return record.stamp == stamp_; }

  /// Gives `node` its unclaimed `record`, unless the table is full.
  [[nodiscard]] bool claim(SearchNode& record, Vertex node) {
    if (room_ == 0) return false;
    --room_;
    record.stamp = stamp_;
    if (hashed()) owners_[static_cast<size_t>(&record - records_.data())] = node;
    return true;
  }

  /// Calls `visit(node, record)` for each claimed node. Reads the whole table.
  template <class Visit>
  void for_each(Visit visit) const {
    for (size_t slot = 0; slot < records_.size(); ++slot) {
      if (!claimed(records_[slot])) continue;
      visit(hashed() ? owners_[slot] : static_cast<Vertex>(slot), records_[slot]);
    }
  }

 private:
  bool hashed() const { return owners_.data() != nullptr; }
  size_t slot_of(Vertex node) const {
    if (hashed()) [[unlikely]] {
      return probe(node);
    }
    return node;
  }
  size_t probe(Vertex node) const {
    const uint32_t hash = node * 0x9E3779B1U;
    auto slot = static_cast<size_t>((uint64_t{hash} * owners_.size()) >> 32);
    while (claimed(records_[slot]) && owners_[slot] != node) {
      if (++slot == owners_.size()) slot = 0;
    }
    return slot;
  }

  Buffer<SearchNode> records_;
  Buffer<Vertex> owners_;
  uint32_t capacity_ = 0;
  uint32_t room_ = 0;
  uint16_t stamp_ = 1;
};

}  // namespace pf::rt
