#pragma once

#include <vector>

#include "runtime/base/disjoint_sets.hpp"

namespace pf::compiler {

/// The runtime's union-find, with its own memory.
class DisjointSets {
 public:
  explicit DisjointSets(size_t count) : parents_(count), sets_(parents_) {}
  DisjointSets(DisjointSets&&) = default;

  uint32_t find(uint32_t member) { return sets_.find(member); }
  void join(uint32_t a, uint32_t b) { sets_.join(a, b); }

  struct Numbering {
    /// The set of each member. Sets are numbered in the order of their least members.
    std::vector<uint32_t> set_of;
    uint32_t count = 0;
  };
  Numbering numbered() const {
    Numbering result{std::vector<uint32_t>(parents_.size())};
    result.count = sets_.number_sets(result.set_of);
    return result;
  }

 private:
  std::vector<uint32_t> parents_;
  rt::DisjointSets sets_;
};

}  // namespace pf::compiler
