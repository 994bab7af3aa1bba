#pragma once

#include <optional>

#include "runtime/core/reach.hpp"
#include "runtime/core/solver.hpp"
#include "runtime/mesh/areas/area_filter.hpp"
#include "runtime/mesh/hpa/query_clusters.hpp"
#include "runtime/mesh/mesh_path.hpp"
#include "runtime/mesh/reach.hpp"
#include "runtime/mesh/read_mesh.hpp"
#include "runtime/mesh/world/mesh_world.hpp"

namespace pf::rt {

/// Where a query point stands. It has several spots where obstacles touch.
struct MeshPlace {
  pf_position position;
  MeshSpots spots;
};

/// A search tries each of the start's spots with each of the goal's.
struct SpotPairs {
  const std::array<MeshPlace, 2>& ends;

  size_t count() const { return ends[kForward].spots.size() * ends[kBackward].spots.size(); }
  // The first pair is nearly always the only one, and needs no division.
  MeshPathEnd start(size_t pair) const {
    const MeshPlace& place = ends[kForward];
    return {place.position, place.spots[pair == 0 ? 0 : pair % place.spots.size()]};
  }
  MeshPathEnd goal(size_t pair) const {
    const MeshPlace& place = ends[kBackward];
    return {place.position, place.spots[pair == 0 ? 0 : pair / ends[kForward].spots.size()]};
  }
  bool on_one_island(const MeshView& mesh, size_t pair) const {
    return reach_between(mesh, true, start(pair).spot.face, goal(pair).spot.face) != Reach::kNo;
  }
};

/// A goal that is an area.
struct MeshArea {
  pf_mesh_goal goal{};
  std::optional<double> shortfall;  ///< If the path ends outside it, how far from its target.

  /// It is the query's own copy.
  bool is_outdated() const { return false; }
};

/// What the solvers of one query on a mesh share: the mesh as it is now, and the path being built.
/// query/map_kind.hpp says what each call means.
class MeshContext {
 public:
  using Agent = MeshAgent;
  using World = MeshWorld;
  using Point = pf_position;
  using Place = MeshPlace;

  MeshPath path;
  MeshArea area;
  /// An index whose path was blocked leaves this advice for the search that takes over.
  Side quicker_side = kForward;

  void bind(const MeshAgent& agent) { agent_ = &agent; }
  void bind_world(const MeshWorld& world, uint32_t agent) {
    world_ = &world;
    changed_ = &world.agent(agent);
  }
  [[nodiscard]] bool allocate(const QueryOptions& options);
  /// Each solver says how many vertices its paths may pass.
  [[nodiscard]] bool reserve_path(size_t stop_count, size_t link_count) {
    return path.reserve(options_.allocator, stop_count + 1, link_count);
  }
  /// Calls `owner.reserve(room)` now, and again before a commit makes the mesh larger.
  template <class Owner>
  [[nodiscard]] bool keep_room(Follower& follower, Owner& owner) {
    if (has_world()) follower.join(changed_->followers(), {Follower::reserve_in<Owner>}, &owner);
    return owner.reserve(room());
  }
  [[nodiscard]] bool reserve(MeshRoom room);

  const QueryOptions& options() const { return options_; }
  const MeshAgent& agent() const { return *agent_; }
  const MeshView& base() const { return agent_->mesh.merged; }
  /// The mesh as it is now.
  const MeshView& ground() const {
    return excludes_ ? filtered_ : world_differs() ? changed_->view() : base();
  }
  /// Whether that has other walls or links than the base.
  bool is_reshaped() const { return excludes_ || world_differs(); }
  /// The most that `ground()` can hold until a commit says otherwise.
  MeshRoom room() const;
  Features features() const {
    const Features all = agent_->features() | (has_world() ? kHasHpa : 0);
    return area_costs().weighted ? all & ~kHasFaces : all;
  }
  bool suits(pf_method method) const {
    return (method == PF_HPA) == (area_costs().weighted || agent_->mesh.areas.weighted);
  }
  bool accepts(uint32_t flags) const { return (flags & PF_STEPS) == 0; }

  bool has_world() const { return world_ != nullptr; }
  uint64_t commit_count() const { return has_world() ? world_->attempt_count() : 0; }
  bool edited() const { return is_reshaped() || area_costs().weighted; }
  bool only_dearer() const { return !area_costs().weighted && new_links().empty(); }
  /// The places in `ground().links` of those that the base does not have.
  std::span<const uint32_t> new_links() const {
    return has_world() ? changed_->new_links() : std::span<const uint32_t>();
  }
  bool index_may_hold() const { return !area_costs().weighted; }

  bool has_areas() const { return !agent_->mesh.areas.costs.empty(); }
  const AreaCosts& area_costs() const { return filter_.costs(); }
  /// Sets each to `cost_of(area)`.
  template <class CostOf>
  pf_status set_area_costs(CostOf cost_of) {
    const bool ran_out_before = clusters_.may_build && clusters() == nullptr;
    return filter_.set(cost_of) || ran_out_before ? apply_costs() : PF_OK;
  }
  /// For the solver of PF_HPA, before the calls below. `is_named` if the caller asked for that.
  [[nodiscard]] bool use_clusters(bool is_named, QueryClusters::Hook reserve_planner);
  PricedMesh priced() const { return {&ground(), &area_costs(), spacing_}; }
  /// For the query's costs as they are now. Null if there are none.
  const MeshClusters* clusters() const {
    return filter_.as_baked() ? clusters_.shared : clusters_.own();
  }
  std::array<const MeshClusters*, 2> clusters_in_use() const {
    return {clusters_.shared, clusters_.own()};
  }

  pf_status locate(Point point, Place& place) const;
  bool locate_baked(Point point, Place& place) const {
    place = {point, rt::locate(base(), point)};
    return !place.spots.empty();
  }
  Reach reach(const Place& start, const Place& goal) const;
  /// Settles what `reach` leaves in doubt, in time that follows the mesh's size.
  bool connects(const Place& start, const Place& goal);
  /// Offers only the nearest places, which all tie.
  template <class Offer>
  void scan_near(Point point, const Place* start, const double& /*bound*/, Offer offer) {
    for (const MeshSpot& spot : nearest_reachable(point, start)) offer(place_of(spot), 0);
  }
  /// With no start, any open spot will do.
  MeshSpots nearest_reachable(Point point, const Place* start);
  bool sees(const Place& from, const Place& to) const;
  bool is_walkable(std::span<const Point> points) const;
  bool costs_more(Point from, Point to, double bound) const;

  double to_length(Cost cost) const {
    return static_cast<double>(cost) / base().lattice.cost_scale();
  }
  double hub_length(Cost cost) const { return to_length(cost); }
  double length_from(Point point, const Place& start, Cost cost) const {
    return to_length(cost) +
           length(RealPoint{point.x - start.position.x, point.y - start.position.y});
  }
  bool prepend(Point point) {
    const Point start = path.points().front();
    if (point.x != start.x || point.y != start.y) path.prepend(point);
    return true;
  }
  /// `Written` is a position or a vector of floats.
  template <class Written>
  size_t write_path(uint32_t flags, std::span<Written> out) {
    PointWriter writer(out);
    path.write(ground(), (flags & PF_FOLLOW_GROUND) != 0, writer);
    return writer.count();
  }
  Point second_point() const { return path.points()[path.points().size() > 1 ? 1 : 0]; }
  std::span<const pf_link_use> links() const { return path.written_links(); }
  /// Scratch memory for a call that floods faces.
  MeshReach& flood() { return reach_; }

 private:
  bool world_differs() const { return has_world() && changed_->differs(); }
  void apply_exclusions();
  pf_status apply_costs();
  bool repair();
  void settle(bool is_kept);
  Place place_of(MeshSpot spot) const;

  QueryOptions options_;
  const MeshAgent* agent_ = nullptr;
  const MeshWorld* world_ = nullptr;
  const EditedMesh* changed_ = nullptr;  ///< In that world.
  AreaFilter filter_;
  bool excludes_ = false;
  MeshView filtered_;  ///< The ground, if it does.
  QueryClusters clusters_;
  double spacing_ = 0;
  Follower follower_;
  MeshReach reach_;
  size_t reach_room_ = 0;
};

}  // namespace pf::rt
