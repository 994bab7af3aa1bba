#pragma once

#include "runtime/route/methods.hpp"

namespace pf::rt {

/// Takes one query from its points to its answer, for any kind of map.
template <class Router>
class Trip {
 public:
  using Point = typename Router::Point;
  using Place = typename Router::Place;

  Router router;
  pf_method method = PF_AUTO;

  pf_status begin(Point start, Point goal, uint32_t flags) {
    flags_ = flags;
    traced_ = searched_ = partial_ = false;
    if (!router.accepts(flags)) return status_ = PF_BAD_ARGUMENT;
    if ((flags & (PF_CLOSEST | PF_STEP_OUT)) != 0) return status_ = begin_leniently(start, goal);
    Place from{};
    Place to{};
    status_ = place_ends(start, goal, from, to);
    if (status_ != PF_OK) return status_;
    searched_ = true;
    return status_ = router.begin(method, from, to);
  }

  pf_status advance(uint64_t work_budget) {
    if (status_ == PF_IN_PROGRESS)
      status_ = router.outdated() ? PF_WORLD_CHANGED : router.advance(work_budget);
    return outcome();
  }

  pf_status finish(std::span<Point> points, pf_path& path) {
    path = {kInfinity, 0};
    if (!trace(SIZE_MAX)) return status_;
    path = {router.cost(), router.write(flags_, points)};
    return path.count <= points.size() ? outcome() : PF_SHORT_BUFFER;
  }

  pf_status find_path(Point start, Point goal, uint32_t flags, std::span<Point> points,
                      pf_path& path) {
    begin(start, goal, flags);
    advance(kWholeSearch);
    return finish(points, path);
  }

  pf_status find_distance(Point start, Point goal, double& cost) {
    begin(start, goal, 0);
    cost = advance(kWholeSearch) == PF_OK ? router.cost() : kInfinity;
    return status_;
  }

  pf_status find_next(Point start, Point goal, uint32_t flags, Point& next) {
    next = start;
    begin(start, goal, flags & ~uint32_t{PF_STEPS});
    // One slice settles HPA*'s first leg, but stepping out or smoothing may merge it with the next.
    if (method == PF_HPA && (flags & (PF_SMOOTH | PF_STEP_OUT)) == 0) advance(1);
    if (status_ == PF_IN_PROGRESS && !router.has_prefix()) advance(kWholeSearch);
    if (!trace(2)) return status_;
    next = router.second_point();
    abandon();
    return partial_ ? PF_PARTIAL : PF_OK;
  }

  pf_status reachable(Point start, Point goal) {
    Place from{};
    Place to{};
    const pf_status status = place_ends(start, goal, from, to);
    double cost = 0;
    return status == PF_OK && router.directed() ? find_distance(start, goal, cost) : status;
  }

  /// For calls that use the router's searches themselves.
  void abandon() { status_ = PF_BAD_ARGUMENT; }

  pf_query_report report() const {
    const Effort effort = searched_ ? router.effort() : Effort{};
    const auto links =
        traced_ && status_ != PF_BAD_ARGUMENT ? router.links() : std::span<const pf_link_use>();
    return {effort.expanded, effort.generated, links.data(), links.size()};
  }

 private:
  pf_status outcome() const { return status_ == PF_OK && partial_ ? PF_PARTIAL : status_; }

  pf_status place_ends(Point start, Point goal, Place& from, Place& to) const {
    const pf_status status = first_fault(router.locate(start, PF_START_BLOCKED, from),
                                         router.locate(goal, PF_GOAL_BLOCKED, to));
    return status != PF_OK || router.joined(from, to) ? status : PF_NO_PATH;
  }

  /// Whether the router now holds the path, or the settled part of one in progress.
  bool trace(size_t wanted_points) {
    const bool prefix = status_ == PF_IN_PROGRESS && router.has_prefix();
    if (status_ != PF_OK && !prefix) return false;
    if (traced_ && !prefix && whole_) return true;
    const pf_status status =
        router.outdated()
            ? PF_WORLD_CHANGED
            : router.trace(prefix ? flags_ & ~uint32_t{PF_SMOOTH} : flags_, wanted_points);
    whole_ = !prefix;
    traced_ = status == PF_OK;
    if (!traced_) status_ = status;
    return traced_;
  }

  pf_status begin_leniently(Point start, Point goal);
  double cost_between(const Place& from, const Place& to);
  template <class Accept, class CostOf>
  bool find_nearest(Point point, const Place* start, Accept accept, CostOf cost_of, Place& nearest);

  pf_status status_ = PF_BAD_ARGUMENT;  ///< Until a search begins.
  pf_status trouble_ = PF_OK;           ///< Met by a search that only helped to choose an end.
  uint32_t flags_ = 0;
  bool searched_ = false;
  bool traced_ = false;
  bool whole_ = false;  ///< What was traced.
  bool partial_ = false;
};

template <class Router>
double Trip<Router>::cost_between(const Place& from, const Place& to) {
  if (!router.joined(from, to)) return kInfinity;
  pf_status status = router.begin(method, from, to);
  if (status == PF_IN_PROGRESS) status = router.advance(kWholeSearch);
  if (status != PF_OK && status != PF_NO_PATH) trouble_ = status;
  return status == PF_OK ? router.cost() : kInfinity;
}

// The accepted place nearest to `point` in a straight line. Costs are found only to break ties.
template <class Router>
template <class Accept, class CostOf>
bool Trip<Router>::find_nearest(Point point, const Place* start, Accept accept, CostOf cost_of,
                                Place& nearest) {
  double bound = kInfinity;
  constexpr double kUnknown = -1;
  double least = kUnknown;
  router.scan_near(point, start, bound, [&](const Place& place, double distance) {
    if (!accept(place)) return false;
    if (distance < bound) {
      bound = distance;
      nearest = place;
      least = kUnknown;
      return true;
    }
    if (least == kUnknown) least = cost_of(nearest);
    if (const double cost = cost_of(place); cost < least) {
      least = cost;
      nearest = place;
    }
    return true;
  });
  return bound < kInfinity;
}

template <class Router>
pf_status Trip<Router>::begin_leniently(Point start, Point goal) {
  const bool closest = (flags_ & PF_CLOSEST) != 0;
  Place from{};
  Place to{};
  const pf_status at_start = router.locate(start, PF_START_BLOCKED, from);
  const pf_status at_goal = router.locate(goal, PF_GOAL_BLOCKED, to);
  const bool steps_out = at_start == PF_START_BLOCKED && (flags_ & PF_STEP_OUT) != 0;
  const pf_status fault = first_fault(steps_out ? PF_OK : at_start, closest ? PF_OK : at_goal);
  if (fault != PF_OK) return fault;

  trouble_ = PF_OK;
  const auto onward = [&](const Place& exit) {
    return at_goal == PF_OK ? cost_between(exit, to) : 0;
  };
  if (steps_out && !find_nearest(start, nullptr, [](const Place&) { return true; }, onward, from))
    return PF_START_BLOCKED;

  const bool arrives = at_goal == PF_OK && router.joined(from, to) &&
                       !(closest && router.directed() && cost_between(from, to) == kInfinity);
  if (!arrives) {
    if (!closest) return PF_NO_PATH;
    // Searching online for each place that proves unreachable would cover the map each time.
    const bool online = router.edited() || !kIndexedMethods.has(router.options().resolved(method));
    const bool flooded = router.directed() && online && router.flood(from);
    const auto cost_to = [&](const Place& end) {
      return flooded ? router.flooded(end) : cost_between(from, end);
    };
    const auto reaches = [&](const Place& end) {
      return router.joined(from, end) && (!router.directed() || cost_to(end) < kInfinity);
    };
    partial_ = find_nearest(goal, &from, reaches, cost_to, to);
    if (!partial_ && trouble_ == PF_OK) return PF_OUT_OF_BOUNDS;
  }
  if (trouble_ != PF_OK) return trouble_;
  searched_ = true;
  const pf_status status = router.begin(method, from, to);
  if (steps_out) router.lead_in_from(start);
  return status;
}

}  // namespace pf::rt
