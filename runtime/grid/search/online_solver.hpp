#pragma once

#include "runtime/core/solver_base.hpp"
#include "runtime/grid/grid_context.hpp"
#include "runtime/grid/search/grid_search.hpp"

namespace pf::rt {

/// Dijkstra's search, A* and jump point search, which queue single cells.
///
/// PF_AUTO tries jump points even where a few cells have terrain. The search then takes every open
/// cell to be plain, and its path stands if that made no difference.
class GridOnlineSolver : public SolverBase<GridContext> {
 public:
  static constexpr Family kFamily = Family::kBestFirst;

  bool allocate(GridContext& context);
  void begin(const Task<Cell>& task);
  pf_status advance(uint64_t work_budget);
  pf_status trace(size_t wanted_points);
  Effort effort() const { return Effort::of(search_); }

 private:
  bool terrain_is_harmless();

  GridSearch search_;
  size_t tentative_nodes_ = 0;  ///< Past this many, block search would have been faster.
  bool ignores_terrain_ = false;
};

}  // namespace pf::rt
