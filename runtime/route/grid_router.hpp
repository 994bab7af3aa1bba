#pragma once

#include "runtime/route/grid_index.hpp"

namespace pf::rt {

/// Runs any method on one agent's grid. Every kind of map has a router with these calls, over
/// which runtime/route/trip.hpp writes the queries once.
class GridRouter {
 public:
  using Point = pf_cell;  ///< In the source's coordinates.
  using Place = Cell;     ///< In the runtime's.

  [[nodiscard]] bool allocate(const RouterOptions& options, const Agent& agent);

  /// PF_OK, PF_OUT_OF_BOUNDS, or `if_blocked`.
  pf_status locate(Point point, pf_status if_blocked, Place& place) const {
    const Cell origin = agent_->grid.origin;
    place = {
        static_cast<int32_t>(static_cast<uint32_t>(point.x) - static_cast<uint32_t>(origin.x)),
        static_cast<int32_t>(static_cast<uint32_t>(point.y) - static_cast<uint32_t>(origin.y))};
    if (!grid_->contains(place)) return PF_OUT_OF_BOUNDS;
    return grid_->open.test(place) ? PF_OK : if_blocked;
  }
  /// Without a search. If false there is no path; if true there is one, unless `directed()`.
  bool joined(Place start, Place goal) const {
    const GridIslands& islands = agent_->grid.islands;
    return islands.at(grid_->open.rows, start) == islands.at(grid_->open.rows, goal);
  }
  bool directed() const { return agent_->grid.directed; }
  bool accepts(uint32_t flags) const {
    return (flags & PF_STEPS) == 0 || grid_->moves != Moves::kAnyAngle;
  }

  /// Starts a search between joined places.
  pf_status begin(pf_method method, Place start, Place goal);
  /// PF_OK once `cost()` is known.
  pf_status advance(uint64_t work_budget);
  double cost() const {
    return static_cast<double>(cost_) / static_cast<double>(grid_->cost_scale());
  }
  /// Works out the path of a search that succeeded. Called once, before `write`.
  pf_status trace(uint32_t flags);
  /// Returns how many points there are, even if `out` is too short.
  size_t write(uint32_t flags, std::span<Point> out) {
    return path_.write(grid_->moves, (flags & PF_STEPS) != 0, agent_->grid.origin, out);
  }

  Effort effort() const;
  std::span<const pf_link_use> links() const { return path_.written_links(); }

 private:
  RouterOptions options_;
  const Agent* agent_ = nullptr;
  const GridView* grid_ = nullptr;
  GridIndex index_;
  GridSearch search_;
  GridPath path_;

  pf_method method_ = PF_LABELS;
  Cell start_{};
  Cell goal_{};
  Cost cost_ = kNoCost;
};

}  // namespace pf::rt
