#pragma once

#include "runtime/grid/connector.hpp"
#include "runtime/route/grid_path.hpp"
#include "runtime/route/index_search.hpp"

namespace pf::rt {

/// Answers for a grid as it was built, from its labels or its hierarchy.
class GridIndex {
 public:
  [[nodiscard]] bool allocate(const RouterOptions& options, const Agent& agent);
  /// How many waypoints `trace` may need.
  size_t most_points() const { return 2 * search_.vertices.capacity() + 3; }

  /// Between open cells; kNoCost if there is no path.
  Cost find(pf_method method, Cell start, Cell goal);
  /// The path whose cost was last found. False if the index is damaged.
  [[nodiscard]] bool trace(GridPath& path) { return trace_to(path, SIZE_MAX); }
  /// May stop once `count` waypoints are settled.
  [[nodiscard]] bool trace_to(GridPath& path, size_t count);
  /// After `trace`: the same path as the turning points of its steps. False if there is no room.
  [[nodiscard]] bool retrace_by_steps(GridPath& path);

  /// Valid until the next call. `index` is PF_LABELS or PF_CH.
  std::span<const HubCost> hubs(pf_method index, Side side, Cell cell);

  Effort effort() const { return method_ == PF_LABELS ? Effort{} : Effort::of(search_.hierarchy); }

 private:
  Cost least_cost(Cell from, Cell to) const {
    return open_length(grid_->moves, from, to) * least_factor_;
  }
  template <class End>
  Cost find_by_labels();
  bool trace_straight_trees(GridPath& path, size_t count);
  Cost find_by_hierarchy();
  const GridLink* link_taken(Cell from, Cell to) const;
  template <class Walk>
  bool follow_vertices(GridPath& path, Walk walk) const;

  const GridView* grid_ = nullptr;
  const Subgoals* subgoals_ = nullptr;
  Cost least_factor_ = 0;  ///< Of a length; zero where links might beat walking.
  bool plain_ = false;     ///< Neither terrain nor links, so a straight path is the best.
  IndexSearch search_;
  std::array<GridConnector, 2> connectors_;

  pf_method method_ = PF_LABELS;
  std::array<Cell, 2> ends_{};
  bool direct_ = false;
};

}  // namespace pf::rt
