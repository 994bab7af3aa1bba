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

  /// Calls `offer(target, cost)` until `done(key)` says that no path of that cost or more matters.
  template <class Offer, class Done>
  pf_status flood(BlockSearch& blocks, Cell start, Offer offer, Done done) const;

  Buffer<Target> targets_;
  Buffer<uint32_t> first_;  ///< By block.
};

}  // namespace pf::rt
