#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace pf::compiler {

class DisjointSets {
 public:
  explicit DisjointSets(size_t count) : parents_(count) {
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

  struct Numbering {
    std::vector<uint32_t> set_of;  ///< By member; sets are counted in order of their least.
    uint32_t count = 0;
  };
  Numbering numbered() const {
    Numbering result{std::vector<uint32_t>(parents_.size())};
    for (size_t member = 0; member < parents_.size(); ++member) {
      const uint32_t parent = parents_[member];
      result.set_of[member] = parent == member ? result.count++ : result.set_of[parent];
    }
    return result;
  }

 private:
  std::vector<uint32_t> parents_;
};

}  // namespace pf::compiler
