#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/core/cost_row.hpp"
#include "runtime/grid/grid_context.hpp"

namespace pf::rt {

/// A grid's targets, sorted by row. A straight path passes no hub, so the targets that the start
/// can walk straight to are looked for here.
class GridTargets {
 public:
  [[nodiscard]] bool create(const GridContext& map, std::span<const pf_cell> points);

  void improve(GridContext& map, Cell start, NearestTarget& nearest) const;
  void improve(GridContext& map, Cell start, CostRow& row) const;

 private:
  struct Target {
    Cell cell;
    uint32_t index;
  };

  List<Target> targets_;
  Buffer<uint32_t> first_in_row_;
};

}  // namespace pf::rt
