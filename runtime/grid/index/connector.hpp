#pragma once

#include "runtime/grid/index/subgoals.hpp"
#include "runtime/grid/index/sweep.hpp"

namespace pf::rt {

/// The cost of going straight from one open cell to another, or kNoCost if that is not possible.
/// With terrain, straight means over one terrain or in one step, and by way of `straight_bend`
/// unless the grid has step masks.
Cost direct_cost(const GridView& grid, Cell from, Cell to);

/// Where an open-ground route that takes its diagonal (or vertical) steps first turns.
Cell straight_bend(Moves moves, Cell from, Cell to);

/// Ties cells to the subgoals. Between two cells, some best path is either direct or runs from an
/// anchor of the one, through the graph, to an anchor of the other.
class GridConnector {
 public:
  /// Both must outlive this.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, const GridView& grid,
                              const Subgoals& subgoals);

  /// Where paths from `cell` join the graph. Each list here is valid until the next call.
  std::span<const Anchor> anchors(Cell cell);
  /// The arcs of the subgoal at `cell`.
  std::span<const Anchor> neighbours(Cell cell) {
    return subgoals_from(cell, subgoals_->tangents(cell));
  }
  /// For a grid without terrain: every subgoal in `quadrants` that sees `cell` and is tangent.
  std::span<const Anchor> tangents_in_sight(Cell cell, Quadrants quadrants);

 private:
  std::span<const Anchor> subgoals_from(Cell cell, Quadrants quadrants);

  const GridView* grid_ = nullptr;
  const Subgoals* subgoals_ = nullptr;
  SightSweep sweep_;
  List<Anchor> found_;
};

}  // namespace pf::rt
