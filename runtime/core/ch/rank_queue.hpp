#pragma once

#include <bit>

#include "runtime/base/buffer.hpp"
#include "runtime/core/ch/contraction_hierarchy.hpp"

namespace pf::rt {

/// A set of ranks that is emptied from the lowest up. Neither adding nor taking one branches,
/// which is what makes a sweep faster than a search with a heap.
class RankQueue {
 public:
  [[nodiscard]] bool allocate(const pf_allocator& allocator, uint32_t rank_count) {
    return ranks_.allocate(allocator, rank_count / 64 + 1, 0) &&
           words_.allocate(allocator, rank_count / 4096 + 1, 0);
  }

  void add(Rank rank) {
    ranks_[rank / 64] |= uint64_t{1} << (rank % 64);
    words_[rank / 4096] |= uint64_t{1} << (rank / 64 % 64);
  }

  /// Calls `visit(rank)` for each in ascending order. It may add higher ranks.
  template <class Visit>
  void drain(Visit visit) {
    for (size_t group = 0, count = words_.size(); group < count; ++group) {
      while (const uint64_t filled = words_[group]) {
        const size_t word = group * 64 + static_cast<size_t>(std::countr_zero(filled));
        const uint64_t ranks = ranks_[word];
        ranks_[word] = ranks & (ranks - 1);
        words_[group] = filled & (filled - static_cast<uint64_t>(ranks_[word] == 0));
        visit(static_cast<Rank>(word * 64 + static_cast<size_t>(std::countr_zero(ranks))));
      }
    }
  }

 private:
  Buffer<uint64_t> ranks_;
  Buffer<uint64_t> words_;  ///< A bit for each word of `ranks_` that is not zero.
};

}  // namespace pf::rt
