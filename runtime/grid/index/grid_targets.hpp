#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/core/cost_row.hpp"
#include "runtime/grid/grid_context.hpp"

namespace pf::rt {

/// A grid's targets, row by row. Hubs do not give the cost to those in sight.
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
