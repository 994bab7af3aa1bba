// Tarjan and van Leeuwen, "Worst-case analysis of set union algorithms" (1984).
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>

namespace pf::rt {

/// Works in the caller's array. A set is named by its least member.
struct DisjointSets {
  std::span<uint32_t> parents;

  void separate_all() const { std::iota(parents.begin(), parents.end(), 0U); }

  uint32_t find(uint32_t member) const {
    while (parents[member] != member) member = parents[member] = parents[parents[member]];
    return member;
  }

  void join(uint32_t a, uint32_t b) const {
    a = find(a);
    b = find(b);
    parents[std::max(a, b)] = std::min(a, b);
  }
};

}  // namespace pf::rt
