#pragma once

#include "runtime/grid/nearest_cells.hpp"
#include "runtime/hpa/hpa_search.hpp"
#include "runtime/route/grid_index.hpp"
#include "runtime/route/grid_targets.hpp"
#include "runtime/search/flow_field.hpp"
#include "runtime/world/world.hpp"

namespace pf::rt {

/// Runs any method on one agent's grid, in a world if there is one. Every kind of map has a router
/// with these calls, over which trip.hpp and targets.hpp write the queries once.
class GridRouter {
 public:
  using Point = pf_cell;  ///< In the source's coordinates.
  using Place = Cell;     ///< In the runtime's.
  using DirectTargets = GridTargets;

  [[nodiscard]] bool allocate(const RouterOptions& options, const Agent& agent);

  /// PF_OK, PF_OUT_OF_BOUNDS, or `if_blocked`.
  pf_status locate(Point point, pf_status if_blocked, Place& place) const {
    place = agent_->grid.to_cell(point);
    if (!grid_->contains(place)) return PF_OUT_OF_BOUNDS;
    return grid_->open.test(place) ? PF_OK : if_blocked;
  }
  Reach reach(Place start, Place goal) const {
    if (edited()) return changes_->reachable(start, goal);
    const BakedGrid& baked = agent_->grid;
    const BitGrid& open = baked.view.open.rows;
    return reach_between(baked.islands.at(open, start) == baked.islands.at(open, goal),
                         baked.directed);
  }
  bool accepts(uint32_t flags) const {
    return (flags & PF_STEPS) == 0 || grid_->moves != Moves::kAnyAngle;
  }

  /// Starts a search between places that may be joined.
  pf_status begin(pf_method method, Place start, Place goal);
  /// Whether a commit has come since `begin`.
  bool outdated() const { return world_ != nullptr && world_->commit_count() != commit_count_; }
  /// PF_OK once `cost()` is known.
  pf_status advance(uint64_t work_budget);
  double cost() const { return grid_->to_length(cost_ + lead_in_cost_); }
  /// Whether a search in progress has settled the first part of its path.
  bool has_prefix() const { return method_ == PF_HPA && planned_; }
  /// Works out the path, or at least its first `wanted_points`. Comes before `write`.
  pf_status trace(uint32_t flags, size_t wanted_points);
  /// Returns how many points there are, even if `out` is too short.
  size_t write(uint32_t flags, std::span<Point> out) {
    return path_.write(grid_->moves, (flags & PF_STEPS) != 0, agent_->grid.origin, out);
  }
  Point second_point() const {
    return agent_->grid.to_source(path_.points()[path_.points().size() > 1 ? 1 : 0]);
  }
  Effort effort() const;
  std::span<const pf_link_use> links() const { return path_.written_links(); }

  /// Calls `offer(place, distance)` as `scan_near` does. It may skip what `start` cannot reach.
  template <class Offer>
  void scan_near(Point point, const Place* /*start*/, const double& bound, Offer offer) const {
    const Cell origin = agent_->grid.origin;
    rt::scan_near(grid_->open.rows, int64_t{point.x} - origin.x, int64_t{point.y} - origin.y, bound,
                  offer);
  }
  /// After `begin`: starts the path with a straight walk from this blocked point.
  void lead_in_from(Point point);

  pf_status sight(Point from, Point to) const;
  pf_status walkable(std::span<const Point> points) const;

  // For batches. What is baked ignores the world.
  const RouterOptions& options() const { return options_; }
  bool edited() const { return changes_ != nullptr && !changes_->unchanged(); }
  /// Whether no path is cheaper than it was when the map was built.
  bool only_dearer() const { return !edited() || changes_->only_dearer(); }
  const GridView& base() const { return agent_->grid.view; }
  bool locate_baked(Point point, Place& place) const {
    place = agent_->grid.to_cell(point);
    return base().contains(place) && base().open.test(place);
  }
  std::span<const HubCost> hubs(pf_method index, Side side, Place place) {
    return index_.hubs(index, side, place);
  }
  double baked_weight(Cost cost) const { return base().to_length(cost); }
  SightSweep& sweep() { return sweep_; }
  /// True only if the straight line shows that every path costs more than `bound`.
  bool costs_more(Point from, Point to, double bound) const;
  /// Finds the cost from `start` to everywhere within `limit`, unless this has no memory for that.
  bool flood(Place start, double limit);
  double flooded(Place place) const;

 private:
  /// A world counts in finer units while it gives a uniform grid terrain.
  Cost in_world_units(Cost baked) const {
    return grid_->terrain == base().terrain ? baked
                                            : baked * (grid_->cost_scale() / base().cost_scale());
  }
  void begin_online();
  pf_status advance_index(uint64_t work_budget);
  pf_status advance_hpa(uint64_t work_budget);
  bool take_path(size_t wanted_points);

  RouterOptions options_;
  const Agent* agent_ = nullptr;
  const World* world_ = nullptr;
  const AgentWorld* changes_ = nullptr;
  const GridView* grid_ = nullptr;  ///< As it is now.
  GridIndex index_;
  GridSearch search_;
  HpaSearch hpa_;
  std::optional<FlowField> flood_;
  SightSweep sweep_;
  GridPath path_;

  pf_method method_ = PF_LABELS;
  bool automatic_ = false;
  bool planned_ = false;  ///< By HPA*.
  bool checked_ = false;  ///< `path_` holds a baked path that is good in the world.
  uint64_t commit_count_ = 0;
  Cell start_{};
  Cell goal_{};
  TreeRoute tree_route_;
  Cost cost_ = kNoCost;
  Cell lead_in_{};
  Cost lead_in_cost_ = 0;
};

}  // namespace pf::rt
