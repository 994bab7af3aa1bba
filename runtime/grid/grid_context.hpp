#pragma once

#include "runtime/core/solver.hpp"
#include "runtime/grid/blocks/block_search.hpp"
#include "runtime/grid/goals/goal_area.hpp"
#include "runtime/grid/grid_path.hpp"
#include "runtime/grid/index/sweep.hpp"
#include "runtime/grid/nearest_cells.hpp"
#include "runtime/grid/read_grid.hpp"
#include "runtime/grid/sight.hpp"
#include "runtime/grid/world/grid_world.hpp"

namespace pf::rt {

/// What the solvers of one query on a grid share: the grid as it is now, and the path being built.
/// query/map_kind.hpp says what each call means.
class GridContext {
 public:
  using Agent = GridAgent;
  using World = GridWorld;
  using Point = pf_cell;
  using Place = Cell;
  struct Area {
    pf_grid_goal goal;
    const TargetSet* set;
  };

  GridPath path;
  SightSweep sweep;
  BlockSearch blocks;  ///< Also serves HPA* and floods, and holds any cost layer.
  GoalArea area;
  Cell area_end{};  ///< Where the path to the area ends.

  void bind(const GridAgent& agent) {
    agent_ = &agent;
    grid_ = &base();
    path.moves = grid_->moves;
  }
  void bind_world(const GridWorld& world, uint32_t agent) {
    world_ = &world;
    changes_ = &world.agent(agent);
    grid_ = &changes_->view();
  }
  [[nodiscard]] bool allocate(const QueryOptions& options);
  /// Each solver says how many waypoints its paths may have.
  [[nodiscard]] bool reserve_path(size_t point_count) {
    return path.reserve(options_.allocator, point_count + 1, most_links(*grid_));
  }
  /// For a search of the cells themselves, in which a jump between two nodes may bend once.
  size_t searched_path_points() const {
    return options_.node_capacity == 0 ? grid_->cell_count() + 1
                                       : 2 * size_t{options_.node_capacity};
  }
  [[nodiscard]] bool reserve_searched_path() { return reserve_path(searched_path_points()); }
  /// The same for an exact search, whose paths are shorter.
  [[nodiscard]] bool reserve_best_path();
  BlockSearch::Capacity block_capacity() const;
  [[nodiscard]] bool reserve_blocks();

  const QueryOptions& options() const { return options_; }
  const GridAgent& agent() const { return *agent_; }
  const GridView& grid() const { return *grid_; }
  const GridView& base() const { return agent_->grid.view; }
  /// Builds them if no query has yet. Null if memory ran out.
  const GridClusters* clusters() const {
    return has_world() ? changes_->clusters() : agent_->clusters.get(base());
  }
  Features features() const {
    if (has_layer()) return kHasSteps;
    return agent_->index_features() | GridAgent::step_features(*grid_) |
           (has_world() || agent_->has_hpa ? kHasHpa : 0);
  }
  bool suits(pf_method method) const;
  bool accepts(uint32_t flags) const {
    return (flags & PF_STEPS) == 0 || grid_->moves != Moves::kAnyAngle;
  }

  bool has_world() const { return world_ != nullptr; }
  uint64_t commit_count() const { return has_world() ? world_->commit_count() : 0; }
  /// As in `AgentWorld`. The query has a world.
  template <class Visit>
  [[nodiscard]] bool for_each_change_since(uint64_t commit_count, Visit visit) const {
    return changes_->for_each_change_since(commit_count, visit);
  }
  bool unchanged_since(uint64_t commit_count) const;
  /// A layer counts as an edit that nothing is known about.
  bool has_layer() const { return blocks.pricing().layer.present(); }
  bool edited() const { return has_layer() || differs_from_base(); }
  bool only_dearer() const {
    return !has_layer() && (!differs_from_base() || changes_->only_dearer());
  }
  bool index_may_hold() const {
    if (has_layer()) return false;
    return only_dearer() || (grid_->links.empty() && overlay().gains().cells().has_value());
  }
  const GridOverlay& overlay() const { return changes_->places(); }
  /// A world counts in finer units while it gives a uniform grid terrain.
  Cost in_world_units(Cost baked) const {
    return grid_->terrain == base().terrain ? baked
                                            : baked * (grid_->cost_scale() / base().cost_scale());
  }

  pf_status locate(Point point, Place& place) const {
    place = agent_->grid.to_cell(point);
    if (!grid_->contains(place)) return PF_OUT_OF_BOUNDS;
    return blocks.pricing().is_open(*grid_, place) ? PF_OK : PF_NO_PATH;
  }
  bool locate_baked(Point point, Place& place) const {
    place = agent_->grid.to_cell(point);
    return base().contains(place) && base().open.test(place);
  }
  Reach reach(Place start, Place goal) const {
    const Reach known = reach_without_layer(start, goal);
    return known == Reach::kYes && has_layer() ? Reach::kMaybe : known;
  }
  template <class Offer>
  void scan_near(Point point, const Place* /*start*/, const double& bound, Offer offer) const {
    const Cell origin = agent_->grid.origin;
    const int64_t x = int64_t{point.x} - origin.x;
    const int64_t y = int64_t{point.y} - origin.y;
    if (grid_->step_masks == nullptr && !has_layer())
      return rt::scan_near(grid_->open.rows, x, y, bound, offer);
    scan_each_near(*grid_, x, y, bound, [&](Cell cell, double gap) {
      if (!blocks.pricing().layer.closes(cell)) offer(cell, gap);
    });
  }
  bool sees(Place from, Place to) const { return rt::sees(*grid_, from, to); }
  bool is_walkable(std::span<const Point> points) const;
  bool costs_more(Point from, Point to, double bound) const;

  double to_length(Cost cost) const { return blocks.pricing().to_length(*grid_, cost); }
  double hub_length(Cost cost) const { return base().to_length(cost); }
  double length_from(Point point, Place start, Cost cost) const;
  Cost smooth_path() { return path.smooth(*grid_, blocks.pricing()); }
  bool prepend(Point point) { return path.prepend(agent_->grid.to_cell(point)); }
  size_t write_path(uint32_t flags, std::span<Point> out) {
    return path.write((flags & PF_STEPS) != 0, agent_->grid.origin, out);
  }
  Point second_point() const {
    return agent_->grid.to_source(path.points()[path.points().size() > 1 ? 1 : 0]);
  }
  std::span<const pf_link_use> links() const { return path.written_links(); }

  bool can_flood() const { return blocks.allocated(); }
  bool flood(Place start);
  double flooded(Place place);

  [[nodiscard]] bool assign_area(const Area& wanted, bool or_closest) {
    return area.assign(area_agent(), wanted.goal, wanted.set) &&
           (!or_closest || area.has_rectangle());
  }
  bool assign_nearest(Place start, Point goal);
  bool may_reach_area(Place start) const;
  bool ends_short_of_area() const { return area.falls_short(area_end); }
  double gap_to_area() const { return ends_short_of_area() ? area.gap_at(area_end) : -1; }

 private:
  bool differs_from_base() const { return has_world() && !changes_->unchanged(); }
  Reach reach_without_layer(Place start, Place goal) const {
    if (differs_from_base()) return changes_->reachable(start, goal);
    const BakedGrid& baked = agent_->grid;
    const BitGrid& open = baked.view.open.rows;
    return reach_between(baked.islands.at(open, start) == baked.islands.at(open, goal),
                         baked.directed);
  }
  GoalArea::Agent area_agent() const;

  QueryOptions options_;
  const GridAgent* agent_ = nullptr;
  const GridWorld* world_ = nullptr;
  const AgentWorld* changes_ = nullptr;
  const GridView* grid_ = nullptr;
};

}  // namespace pf::rt
