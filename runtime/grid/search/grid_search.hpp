#pragma once

#include <span>

#include "runtime/core/search/best_first.hpp"
#include "runtime/grid/search/grid_heuristic.hpp"
#include "runtime/grid/search/ordering.hpp"
#include "runtime/grid/search/stops.hpp"

namespace pf::rt {

/// What a grid search keeps with a node.
struct GridNote {
  int16_t x, y;
  uint8_t next_steps;  ///< A `DirectionSet`.
  bool by_link;

  /// A word at a time, since a word that is read after its bytes were written stalls the processor.
  static NodeNote packed(Cell cell, DirectionSet next_steps, bool by_link) {
    return {static_cast<uint16_t>(cell.x), static_cast<uint16_t>(cell.y),
            static_cast<uint16_t>(next_steps | (by_link ? 0x100 : 0))};
  }
  static GridNote of(const SearchNode& node) { return std::bit_cast<GridNote>(node.note); }
  Cell cell() const { return {x, y}; }
};

struct GridSearchOptions {
  pf_method method = PF_JPS;  ///< Of the best-first family.
  /// Above 1, paths cost at most this times the best. The two Dijkstras ignore it.
  double weight = 1;
  /// The most steps in one jump of PF_BOUNDED_JPS. At least 1.
  uint32_t jump_limit = 16;
  /// Replaces the open-ground estimate. The two Dijkstras ignore it.
  CustomHeuristic heuristic;
  /// Ends the search with PF_OUT_OF_NODES sooner than its capacity would.
  size_t node_limit = SIZE_MAX;
};

/// Finds paths on a grid from the grid alone. One object serves one thread.
class GridSearch {
 public:
  /// For grids of this size. A `node_capacity` of zero is enough for any query; with a small one,
  /// memory follows the capacity and not the area.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, int32_t width, int32_t height,
                              size_t node_capacity);

  /// `start` and `goal` must be open, and `grid` must support the method. What `grid` points to
  /// must stay unchanged until the path has been read.
  void begin(const GridView& grid, const GridSearchOptions& options, Cell start, Cell goal);

  /// Expands up to `work_budget` nodes. How a search is sliced does not change its path.
  /// Returns PF_OK, PF_NO_PATH, PF_IN_PROGRESS or PF_OUT_OF_NODES.
  pf_status advance(uint64_t work_budget = kWholeSearch);

  /// After PF_OK: the cost of the path.
  Cost cost() const;

  /// After PF_OK: returns the number of waypoints, and writes them if `points` has room.
  /// Consecutive ones share a row, a column or a diagonal, or are the ends of a link.
  size_t waypoints(std::span<Cell> points) const;
  /// Likewise for the links between them.
  size_t link_uses(std::span<pf_link_use> uses) const;

  uint64_t expanded() const { return search_.expanded(); }
  /// How many times a node was put on the open list.
  uint64_t generated() const { return search_.generated(); }

  /// Calls `visit(cell, expanded)` for each cell that has been on the open list.
  template <class Visit>
  void for_each_reached(Visit visit) const {
    for (const SearchNode& node : search_.nodes())
      visit(GridNote::of(node).cell(), node.state != NodeState::kOpen);
  }

 private:
  void relax(Cell cell, Cost cost, NodeId parent, Direction arrival);
  void take_links(NodeId id, Cell cell, Cost cost);
  template <class Expand>
  pf_status run(uint64_t work_budget, Expand expand);
  template <bool Bounded>
  pf_status run_jumps(uint64_t work_budget);
  template <class StepCost>
  pf_status run_steps(uint64_t work_budget, StepCost step_cost);

  template <class Visit>
  void walk_waypoints_back(Visit visit) const;

  GridView grid_;
  const MethodTraits* method_ = nullptr;
  Cell goal_{};
  bool canonical_ = true;
  Ordering ordering_{Moves::kEight};
  int32_t jump_limit_ = 0;
  GridHeuristic heuristic_;
  Stops stops_;
  BestFirst search_;
};

}  // namespace pf::rt
