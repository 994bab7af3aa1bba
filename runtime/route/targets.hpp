#pragma once

#include "runtime/route/hub_buckets.hpp"
#include "runtime/route/trip.hpp"

namespace pf::rt {

/// Points prepared for batches, on any kind of map.
template <class Router>
class Targets {
 public:
  using Point = typename Router::Point;
  using Place = typename Router::Place;

  pf_status create(const pf_allocator& allocator, Trip<Router>& trip, const Agent& agent,
                   std::span<const Point> points) {
    Router& router = trip.router;
    if (points.size() >= UINT32_MAX) return PF_BAD_ARGUMENT;
    if (!points_.allocate(allocator, points.size())) return PF_OUT_OF_MEMORY;
    std::ranges::copy(points, points_.begin());
    index_ = index_of(trip);
    if (index_ == PF_AUTO) return PF_OK;

    trip.abandon();
    const size_t hub_count =
        index_ == PF_LABELS ? agent.labels->hub_count() : agent.hierarchy->vertex_count;
    const bool made = direct_.create(allocator, router, points) &&
                      buckets_.create(allocator, hub_count, static_cast<uint32_t>(points.size()),
                                      [&](uint32_t target) {
                                        Place place{};
                                        return router.locate_baked(points[target], place)
                                                   ? router.hubs(index_, kBackward, place)
                                                   : std::span<const HubCost>();
                                      });
    return made ? PF_OK : PF_OUT_OF_MEMORY;
  }

  pf_status nearest(Trip<Router>& trip, Point start, size_t& index, double& cost) const {
    index = 0;
    cost = kInfinity;
    Place from{};
    pf_status status = trip.router.locate(start, PF_START_BLOCKED, from);
    if (status != PF_OK) return status;
    if (!nearest_as_baked(trip, start, from, index, cost)) {
      status = search_each(trip, start, from, cost, [&](size_t target, double found) {
        if (found < cost || (found == cost && target < index)) index = target;
        cost = std::min(cost, found);
      });
    }
    return status == PF_OK && cost == kInfinity ? PF_NO_PATH : status;
  }

  pf_status matrix(Trip<Router>& trip, std::span<const Point> starts, double* costs) const {
    for (const Point& start : starts) {
      const std::span<double> cells(std::exchange(costs, costs + points_.size()), points_.size());
      Place from{};
      if (trip.router.locate(start, PF_START_BLOCKED, from) != PF_OK) {
        std::ranges::fill(cells, kInfinity);
      } else if (is_indexed_for(trip) && !trip.router.edited()) {
        CostRow row(cells);
        gather(trip, from, row);
        for (size_t target = 0; target < cells.size(); ++target) {
          cells[target] =
              row.at(target) < kNoCost ? trip.router.baked_weight(row.at(target)) : kInfinity;
        }
      } else if (const pf_status status =
                     search_each(trip, start, from, kInfinity,
                                 [&](size_t target, double cost) { cells[target] = cost; });
                 status != PF_OK) {
        return status;
      }
    }
    return PF_OK;
  }

 private:
  /// PF_LABELS, PF_CH, or PF_AUTO for neither.
  static pf_method index_of(const Trip<Router>& trip) {
    const pf_method method = trip.router.options().resolved(trip.method);
    return method == PF_LABELS ? PF_LABELS : kHierarchyMethods.has(method) ? PF_CH : PF_AUTO;
  }
  bool is_indexed_for(const Trip<Router>& trip) const {
    return index_ != PF_AUTO && index_ == index_of(trip);
  }

  /// Names the nearest target of the map as it was built, with its cost now. Returns whether that
  /// is the answer; if not, it still bounds the search for one.
  bool nearest_as_baked(Trip<Router>& trip, Point start, Place from, size_t& index,
                        double& cost) const {
    Router& router = trip.router;
    if (!is_indexed_for(trip) || (router.edited() && !router.locate_baked(start, from)))
      return false;
    NearestTarget best;
    gather(trip, from, best);
    if (best.cost >= kNoCost) return router.only_dearer();
    index = best.index;
    const double baked = cost = router.baked_weight(best.cost);
    if (!router.edited()) return true;
    trip.find_distance(start, points_[index], cost);
    trip.abandon();
    return router.only_dearer() && cost == baked;
  }

  template <class Result>
  void gather(Trip<Router>& trip, const Place& from, Result& result) const {
    trip.abandon();
    buckets_.improve(trip.router.hubs(index_, kForward, from), result);
    direct_.improve(trip.router, from, result);
  }

  /// Targets that cost more than `bound`, which `visit` may lower, can come as unreachable.
  template <class Visit>
  pf_status search_each(Trip<Router>& trip, Point start, const Place& from, const double& bound,
                        Visit visit) const {
    Router& router = trip.router;
    const bool flooded = router.flood(from, bound);
    if (!flooded && !router.options().is_exact(trip.method)) return PF_UNSUPPORTED_METHOD;
    for (size_t target = 0; target < points_.size(); ++target) {
      double cost = kInfinity;
      if (Place to{}; flooded) {
        if (router.locate(points_[target], PF_GOAL_BLOCKED, to) == PF_OK) cost = router.flooded(to);
      } else if (!router.costs_more(start, points_[target], bound)) {
        const pf_status status = trip.find_distance(start, points_[target], cost);
        if (status > PF_OUT_OF_BOUNDS) return status;
      }
      visit(target, cost);
    }
    return PF_OK;
  }

  Buffer<Point> points_;
  pf_method index_ = PF_AUTO;
  HubBuckets buckets_;
  typename Router::DirectTargets direct_;
};

}  // namespace pf::rt
