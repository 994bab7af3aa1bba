#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/hierarchy/hierarchy.hpp"

namespace pf::rt {

/// A set of ranks that is emptied from the lowest up. Adding is two plain stores, which is what
/// makes a sweep faster than a search with a heap.
class RankQueue {
 public:
  [[nodiscard]] bool allocate(const pf_allocator& allocator, uint32_t rank_count) {
    const size_t groups = (rank_count / kGroup / 8 + 1) * 8;
    return ranks_.allocate(allocator, groups * kGroup, 0) && groups_.allocate(allocator, groups, 0);
  }

  /// Plain pointers, which a hot loop can keep in registers while it stores bytes.
  struct Adder {
    uint8_t* ranks;
    uint8_t* groups;

    void add(Rank rank) const {
      ranks[rank] = 1;
      groups[rank / kGroup] = 1;
    }
  };
  Adder adder() { return {ranks_.data(), groups_.data()}; }

  /// Calls `visit(rank)` for each in ascending order. It may add higher ranks.
  template <class Visit>
  void drain(Visit visit) {
    for_each_flag(groups_.data(), 0, groups_.size(), [&](size_t group) {
      for_each_flag(ranks_.data(), group * kGroup, (group + 1) * kGroup,
                    [&](size_t rank) { visit(static_cast<Rank>(rank)); });
    });
  }

 private:
  static constexpr size_t kGroup = 32;

  template <class Visit>
  static void for_each_flag(uint8_t* flags, size_t begin, size_t end, Visit visit) {
    for (size_t word = begin; word < end; word += 8) {
      while (const uint64_t set = load_word(flags + word)) {
        const size_t flag = word + static_cast<size_t>(std::countr_zero(set)) / 8;
        visit(flag);
        flags[flag] = 0;
      }
    }
  }

  Buffer<uint8_t> ranks_;
  Buffer<uint8_t> groups_;
};

}  // namespace pf::rt
