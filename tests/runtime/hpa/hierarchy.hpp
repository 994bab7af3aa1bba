#pragma once

#include "compiler/index/hpa/build_hpa.hpp"
#include "runtime/grid/hpa/hpa_search.hpp"
#include "tests/support/linked_grid.hpp"

namespace pf::test {

/// A grid's hierarchy, and a search over it whose answers are checked.
struct Hierarchy {
  Hierarchy(const LinkedGrid& linked, rt::HpaOptions options, size_t node_capacity = 0);

  pf_status find(pf_cell start, pf_cell goal) {
    return search.find_path(grid.view(), index.view(), start, goal);
  }
  /// Requires a legal path that keeps every promise about waypoints, or none. Infinite if none.
  double checked_cost(pf_cell start, pf_cell goal);

  const LinkedGrid& grid;
  compiler::HpaIndex index;
  rt::HpaSearch search;
};

}  // namespace pf::test
