// All that the code in this folder may ask of a kind of map.
#pragma once

#include "runtime/core/cost_row.hpp"
#include "runtime/core/reach.hpp"
#include "runtime/core/solver.hpp"

namespace pf::rt {

/// One agent's map as one query object sees it. A `Point` is in the source's coordinates, and a
/// `Place` is where the runtime found it.
template <class Kind>
concept MapKind =
    requires(Kind map, const QueryOptions& options, typename Kind::Point point,
             typename Kind::Place place, std::span<typename Kind::Point> points, uint32_t flags,
             Cost cost, double bound, bool (*offer)(const typename Kind::Place&, double)) {
      // A std::tuple with a Solver for each family.
      typename Kind::Solvers;
      // The exact methods that PF_AUTO may stand for, the fastest first.
      { Kind::kAutomatic[0] } -> std::convertible_to<pf_method>;
      { map.allocate(options) } -> std::same_as<bool>;
      { map.options() } -> std::same_as<const QueryOptions&>;
      { map.agent().features() } -> std::same_as<Features>;
      // Of the map as it is now.
      { map.features() } -> std::same_as<Features>;
      { map.accepts(flags) } -> std::same_as<bool>;

      // PF_OK, PF_OUT_OF_BOUNDS, or PF_NO_PATH where the point is blocked.
      { map.locate(point, place) } -> std::same_as<pf_status>;
      { map.reach(place, place) } -> std::same_as<Reach>;
      // Calls `offer(place, gap)` for open places whose gap, which grows with their distance from
      // the point, is within `bound`. That returns whether the place will do, and may lower
      // `bound`. Places that the start cannot reach may be skipped.
      map.scan_near(point, &place, bound, offer);

      { map.to_length(cost) } -> std::same_as<double>;
      // For the costs that `ListsHubs` gives.
      { map.hub_length(cost) } -> std::same_as<double>;
      // Writes the traced path, and returns how many points it has even if they do not fit.
      { map.write_path(flags, points) } -> std::same_as<size_t>;
      { map.second_point() } -> std::same_as<typename Kind::Point>;
    };

/// A map of ground to walk on, which has walls, straight lines, links and worlds.
template <class Kind>
concept GroundKind =
    MapKind<Kind> &&
    requires(Kind map, typename Kind::Point point, typename Kind::Place place, Cost cost,
             std::span<const typename Kind::Point> points, double bound,
             typename Kind::StraightTargets targets, NearestTarget nearest, CostRow row) {
      { map.has_world() } -> std::same_as<bool>;
      { map.commit_count() } -> std::same_as<uint64_t>;
      // Whether the world differs from the map.
      { map.edited() } -> std::same_as<bool>;
      // Whether no path is cheaper than it was when the map was built.
      { map.only_dearer() } -> std::same_as<bool>;
      // Whether the edits leave any chance of showing that an index's path is still the best.
      { map.index_may_hold() } -> std::same_as<bool>;
      // Ignores the world.
      { map.locate_baked(point, place) } -> std::same_as<bool>;

      { map.sees(place, place) } -> std::same_as<bool>;
      { map.is_walkable(points) } -> std::same_as<bool>;
      { map.links() } -> std::same_as<std::span<const pf_link_use>>;
      // True only if the straight line shows that every path costs more than `bound`.
      { map.costs_more(point, point, bound) } -> std::same_as<bool>;

      // For PF_STEP_OUT: a path's length with the walk from a blocked point to its start, and the
      // traced path with that walk, unless there is no room.
      { map.length_from(point, place, cost) } -> std::same_as<double>;
      { map.prepend(point) } -> std::same_as<bool>;

      // Hubs do not cover the targets in sight.
      { targets.create(map, points) } -> std::same_as<bool>;
      targets.improve(map, place, nearest);
      targets.improve(map, place, row);
    };

/// A map whose paths may have waypoints that a straight line can skip.
template <class Kind>
concept Smooths = requires(Kind map) {
  // Returns how much cheaper the traced path has become.
  { map.smooth_path() } -> std::same_as<Cost>;
};

/// A map on which the fastest online method depends on what it holds.
template <class Kind>
concept Chooses = requires(const Kind map, pf_method method) {
  // Whether PF_AUTO should try this one of `kAutomatic`. At least one suits.
  { map.suits(method) } -> std::same_as<bool>;
};

/// A map whose costs a query may change, which counts as an edit.
template <class Kind>
concept HasAreas = requires(const Kind map) {
  { map.has_areas() } -> std::same_as<bool>;
};

/// A map on which one search can give the cost to every place.
template <class Kind>
concept Floods =
    requires(Kind map, typename Kind::Place place, typename Kind::FloodTargets targets,
             std::span<const typename Kind::Point> points, NearestTarget nearest, CostRow row) {
      // Whether the query was given the memory for it.
      { map.can_flood() } -> std::same_as<bool>;
      // False if that memory was too little.
      { map.flood(place) } -> std::same_as<bool>;
      { map.flooded(place) } -> std::same_as<double>;

      // These flood only as far as their answer needs.
      { targets.create(map, points) } -> std::same_as<bool>;
      { targets.search(map, place, nearest) } -> std::same_as<pf_status>;
      { targets.search(map, place, row) } -> std::same_as<pf_status>;
    };

/// A map on which a goal may be an area. It holds one, and how near to it the path ends.
template <class Kind>
concept HasGoalAreas =
    requires(Kind map, typename Kind::Area area, typename Kind::Place place, bool or_closest) {
      // The method whose solver `SeeksAreas`.
      { map.area_method() } -> std::same_as<pf_method>;
      // Whether the query should have that solver though it did not name the method.
      { map.needs_area_solver() } -> std::same_as<bool>;
      // False if it is malformed.
      { map.assign_area(area, or_closest) } -> std::same_as<bool>;
      // Whether the game has changed it since.
      { map.area.is_outdated() } -> std::same_as<bool>;
      { map.may_reach_area(place) } -> std::same_as<bool>;
      { map.ends_short_of_area() } -> std::same_as<bool>;
      // Grows with the distance from the end to the area.
      { map.gap_to_area() } -> std::same_as<double>;
    };

/// A map whose areas are lists of places.
template <class Kind>
concept ListsAreas =
    HasGoalAreas<Kind> && requires(Kind map, typename Kind::Point point, typename Kind::Place place,
                                   bool or_closest, Cost (*price)(const typename Kind::Place&)) {
      // The places nearest to the point that may be reached from this one. False if it cannot tell.
      { map.assign_nearest(place, point) } -> std::same_as<bool>;
      // Sets the end with no solver for areas, by pricing places one at a time.
      { map.choose_in_area(place, or_closest, price) } -> std::same_as<bool>;
      // Whether pricing its places by labels is likely to beat a search.
      { map.is_area_small_and_far(place) } -> std::same_as<bool>;
      { map.area_end } -> std::convertible_to<typename Kind::Place>;
    };

/// A map that knows whether commits have changed anything for its agent.
template <class Kind>
concept LogsChanges = requires(const Kind map, uint64_t commit_count) {
  { map.unchanged_since(commit_count) } -> std::same_as<bool>;
};

template <MapKind Kind>
bool is_edited(const Kind& map) {
  if constexpr (GroundKind<Kind>) return map.edited();
  return false;
}

/// Locates one end of a path, giving `if_blocked` for a point in a wall.
template <MapKind Kind>
pf_status locate_end(const Kind& map, typename Kind::Point point, pf_status if_blocked,
                     typename Kind::Place& place) {
  const pf_status status = map.locate(point, place);
  return status == PF_NO_PATH ? if_blocked : status;
}

/// What to report about a query's two ends: one that is off the map comes first, then the start.
inline pf_status first_fault(pf_status at_start, pf_status at_goal) {
  return at_start != PF_OK && at_goal != PF_OUT_OF_BOUNDS ? at_start : at_goal;
}

}  // namespace pf::rt
