#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>

namespace pf::rt {

/// Union-find in the caller's array, with one entry a member.
class DisjointSets {
 public:
  explicit DisjointSets(std::span<uint32_t> parents) : parents_(parents) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  /// The least member of `member`'s set.
  uint32_t find(uint32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  void join(uint32_t a, uint32_t b) {
    a = find(a);
    b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

  /// Writes each member's set, counted in order of their least members, and returns how many there
  /// are. `set_of` may be the array itself, which ends this object's use.
  uint32_t number_sets(std::span<uint32_t> set_of) const {
    uint32_t count = 0;
    for (size_t member = 0; member < parents_.size(); ++member) {
      set_of[member] = parents_[member] == member ? count++ : set_of[parents_[member]];
    }
    return count;
  }

 private:
  std::span<uint32_t> parents_;
};

}  // namespace pf::rt
