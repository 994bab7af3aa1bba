#pragma once

#include "runtime/core/cost_row.hpp"
#include "runtime/grid/grid_context.hpp"

namespace pf::rt {

/// A grid's targets, listed by block, so that one flood prices each as it passes. The flood stops
/// as soon as it has the answer.
class BlockTargets {
 public:
  [[nodiscard]] bool create(const GridContext& map, std::span<const pf_cell> points);

  /// Each returns PF_OK or PF_OUT_OF_NODES.
  pf_status search(GridContext& map, Cell start, NearestTarget& nearest) const;
  pf_status search(GridContext& map, Cell start, CostRow& row) const;

 private:
  static constexpr uint32_t kEnd = UINT32_MAX;
  struct Target {
    Cell cell;
    uint32_t next;  ///< In the same block.
  };

  /// Calls `offer(target, cost)` for as long as a path that costs less than `limit()` may be found.
  template <class Offer, class Limit>
  pf_status flood(BlockSearch& blocks, Cell start, Offer offer, Limit limit) const;

  Buffer<Target> targets_;
  Buffer<uint32_t> first_;  ///< By block.
};

}  // namespace pf::rt
