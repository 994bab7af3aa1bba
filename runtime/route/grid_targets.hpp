#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/grid/cell.hpp"
#include "runtime/route/cost_row.hpp"

namespace pf::rt {

class GridRouter;

/// A grid's targets, row by row. Hubs do not give the cost to those in sight.
class GridTargets {
 public:
  [[nodiscard]] bool create(const pf_allocator& allocator, const GridRouter& router,
                            std::span<const pf_cell> points);

  void improve(GridRouter& router, Cell start, NearestTarget& nearest) const;
  void improve(GridRouter& router, Cell start, CostRow& row) const;

 private:
  struct Target {
    Cell cell;
    uint32_t index;
  };

  List<Target> targets_;
  Buffer<uint32_t> first_in_row_;
};

}  // namespace pf::rt
