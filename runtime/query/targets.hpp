// Answers for many targets at once. With labels or a contraction hierarchy, each target is filed
// under its hubs, so one pass over the start's hubs prices them all. Otherwise it floods the map
// once, or where it cannot, searches for each target.
#pragma once

#include "runtime/core/hub_buckets.hpp"
#include "runtime/query/path_request.hpp"

namespace pf::rt {

template <class Kind>
struct StraightTargetsOf {};
template <GroundKind Kind>
struct StraightTargetsOf<Kind> : Kind::StraightTargets {};

template <class Kind>
struct FloodTargetsOf {};
template <Floods Kind>
struct FloodTargetsOf<Kind> : Kind::FloodTargets {};

template <MapKind Kind>
class Targets {
 public:
  using Point = typename Kind::Point;
  using Place = typename Kind::Place;
  using Request = PathRequest<Kind>;

  pf_status create(Request& request, std::span<const Point> points) {
    Kind& map = request.map();
    const pf_allocator& allocator = map.options().allocator;
    if (points.size() >= UINT32_MAX) return PF_BAD_ARGUMENT;
    if (!points_.allocate(allocator, points.size())) return PF_OUT_OF_MEMORY;
    std::ranges::copy(points, points_.begin());

    bool made = true;
    if constexpr (Floods<Kind>) made = flooded_.create(map, points);
    request.search.with_hubs([&](auto& solver) {
      request.abandon();
      filed_by_ = solver.kFamily;
      const auto hubs_of = [&](uint32_t target) {
        Place place{};
        return locate_baked(map, points[target], place) ? solver.hubs(kBackward, place)
                                                        : std::span<const HubCost>();
      };
      made = made && buckets_.create(allocator, solver.hub_count(),
                                     static_cast<uint32_t>(points.size()), hubs_of);
      if constexpr (GroundKind<Kind>) made = made && straight_.create(map, points);
      return true;
    });
    return made ? PF_OK : PF_OUT_OF_MEMORY;
  }

  pf_status nearest(Request& request, Point start, size_t& index, double& cost) const {
    index = 0;
    cost = kInfinity;
    Place from{};
    pf_status status = locate_end(request.map(), start, PF_START_BLOCKED, from);
    if (status != PF_OK) return status;
    if (!nearest_as_baked(request, start, from, index, cost))
      status = search_nearest(request, start, from, index, cost);
    return status == PF_OK && cost == kInfinity ? PF_NO_PATH : status;
  }

  pf_status matrix(Request& request, std::span<const Point> starts, double* costs) const {
    pf_status status = PF_OK;
    for (size_t row = 0; row < starts.size() && status == PF_OK; ++row)
      status = fill_row(request, starts[row], {costs + row * points_.size(), points_.size()});
    return status;
  }

 private:
  static bool locate_baked(const Kind& map, Point point, Place& place) {
    if constexpr (GroundKind<Kind>) return map.locate_baked(point, place);
    return map.locate(point, place) == PF_OK;
  }
  bool is_filed_for(const Request& request) const {
    return request.search.method().family == filed_by_;
  }

  pf_status fill_row(Request& request, Point start, std::span<double> cells) const {
    Place from{};
    if (request.map().locate(start, from) != PF_OK) {
      std::ranges::fill(cells, kInfinity);
      return PF_OK;
    }
    const bool by_hubs = is_filed_for(request) && !is_edited(request.map());
    if (!by_hubs && !can_flood(request)) {
      return search_each(request, start, kInfinity,
                         [&](size_t target, double cost) { cells[target] = cost; });
    }
    CostRow row(cells);
    pf_status status = PF_OK;
    if (by_hubs) {
      gather(request, from, row);
    } else {
      status = flood(request, from, row);
    }
    for (size_t target = 0; target < cells.size(); ++target) {
      const Cost cost = row.at(target);
      cells[target] = cost >= kNoCost ? kInfinity
                      : by_hubs       ? request.map().hub_length(cost)
                                      : request.map().to_length(cost);
    }
    return status;
  }

  static bool can_flood(const Request& request) {
    if constexpr (Floods<Kind>) return request.map().can_flood();
    return false;
  }
  template <class Result>
  pf_status flood(Request& request, const Place& from, Result& result) const {
    request.abandon();
    if constexpr (Floods<Kind>) return flooded_.search(request.map(), from, result);
    return PF_UNSUPPORTED_METHOD;
  }

  /// `index` and `cost` come as a target that is known to be reachable, or as infinity.
  pf_status search_nearest(Request& request, Point start, const Place& from, size_t& index,
                           double& cost) const {
    if (!can_flood(request)) {
      return search_each(request, start, cost, [&](size_t target, double found) {
        if (found < cost || (found == cost && target < index)) index = target;
        cost = std::min(cost, found);
      });
    }
    NearestTarget best;
    const pf_status status = flood(request, from, best);
    const bool found = status == PF_OK && best.cost < kNoCost;
    index = found ? best.index : 0;
    cost = found ? request.map().to_length(best.cost) : kInfinity;
    return status;
  }

  /// Names the nearest target of the map as it was built, with its cost now. Returns whether that
  /// is the answer; if not, it still bounds the search for one.
  bool nearest_as_baked(Request& request, Point start, Place from, size_t& index,
                        double& cost) const {
    const Kind& map = request.map();
    if (!is_filed_for(request) || (is_edited(map) && !locate_baked(map, start, from))) return false;
    if constexpr (GroundKind<Kind>) {
      if (!map.only_dearer() && can_flood(request)) return false;
    }
    NearestTarget best;
    gather(request, from, best);
    index = best.index;
    if (best.cost < kNoCost) cost = map.hub_length(best.cost);
    if constexpr (GroundKind<Kind>) {
      const double baked = cost;
      if (map.edited() && baked < kInfinity) request.find_distance(start, points_[index], cost);
      request.abandon();
      return map.only_dearer() && cost == baked;
    }
    return true;
  }

  template <class Result>
  void gather(Request& request, const Place& from, Result& result) const {
    request.abandon();
    request.search.with_hubs([&](auto& solver) {
      buckets_.improve(solver.hubs(kForward, from), result);
      return true;
    });
    if constexpr (GroundKind<Kind>) straight_.improve(request.map(), from, result);
  }

  /// Targets that cost more than `bound`, which `visit` may lower, can come as unreachable.
  template <class Visit>
  pf_status search_each(Request& request, Point start, [[maybe_unused]] const double& bound,
                        Visit visit) const {
    if (!request.search.is_exact()) return PF_UNSUPPORTED_METHOD;
    for (size_t target = 0; target < points_.size(); ++target) {
      if constexpr (GroundKind<Kind>) {
        if (request.map().costs_more(start, points_[target], bound)) continue;
      }
      double cost = kInfinity;
      const pf_status status = request.find_distance(start, points_[target], cost);
      if (status != PF_OK && !means_no_path(status)) return status;
      visit(target, cost);
    }
    return PF_OK;
  }

  static bool means_no_path(pf_status status) {
    return status == PF_NO_PATH || status == PF_GOAL_BLOCKED || status == PF_OUT_OF_BOUNDS;
  }

  Buffer<Point> points_;
  Family filed_by_ = Family::kNone;  ///< Whose hubs the buckets have.
  HubBuckets buckets_;
  StraightTargetsOf<Kind> straight_;
  FloodTargetsOf<Kind> flooded_;
};

}  // namespace pf::rt
