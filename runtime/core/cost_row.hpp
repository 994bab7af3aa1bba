// The two results that a query with many targets can gather: the nearest one, or the cost to each.
// Both take candidates through `offer`, so the code that finds those is written once.
#pragma once

#include <algorithm>
#include <bit>
#include <span>

#include "runtime/base/cost.hpp"

namespace pf::rt {

struct NearestTarget {
  Cost cost = kNoCost;
  uint32_t index = 0;

  void offer(uint32_t target, Cost offered) {
    if (offered < cost || (offered == cost && target < index)) *this = {offered, target};
  }
};

/// The least cost to each target. It borrows the caller's doubles, so that it needs no memory.
class CostRow {
 public:
  explicit CostRow(std::span<double> cells) : cells_(cells) {
    std::ranges::fill(cells_, std::bit_cast<double>(kNoCost));
  }

  Cost at(size_t target) const { return std::bit_cast<Cost>(cells_[target]); }
  void offer(uint32_t target, Cost offered) {
    cells_[target] = std::bit_cast<double>(std::min(at(target), offered));
  }

 private:
  std::span<double> cells_;
};

/// Calls `visit(index)` up from `middle` and down from below it by turns, each way until it is
/// false.
template <class Visit>
void visit_outwards(size_t count, size_t middle, Visit visit) {
  for (size_t up = middle, down = middle; up < count || down > 0;) {
    if (up < count) up = visit(up) ? up + 1 : count;
    if (down > 0) down = visit(down - 1) ? down - 1 : 0;
  }
}

}  // namespace pf::rt
