#pragma once

#include "runtime/route/lenient_ends.hpp"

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
    traced_ = partial_ = false;
    if ((flags & ~kEveryFlag) != 0 || !router.accepts(flags)) {
      status_ = PF_BAD_ARGUMENT;
    } else if ((flags & (PF_CLOSEST | PF_STEP_OUT)) != 0) {
      status_ = begin_leniently(start, goal);
    } else {
      status_ = begin_strictly(start, goal);
    }
    searched_ = status_ == PF_IN_PROGRESS;
    return status_;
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
    if (status != PF_OK) return status;
    const Reach reach = router.reach(from, to);
    if (reach != Reach::kMaybe) return reach == Reach::kYes ? PF_OK : PF_NO_PATH;
    double cost = 0;
    return find_distance(start, goal, cost);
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
  static constexpr uint32_t kEveryFlag = PF_STEPS | PF_SMOOTH | PF_CLOSEST | PF_STEP_OUT;

  pf_status outcome() const { return status_ == PF_OK && partial_ ? PF_PARTIAL : status_; }

  pf_status place_ends(Point start, Point goal, Place& from, Place& to) const {
    return first_fault(router.locate(start, PF_START_BLOCKED, from),
                       router.locate(goal, PF_GOAL_BLOCKED, to));
  }

  pf_status begin_strictly(Point start, Point goal) {
    Place from{};
    Place to{};
    if (const pf_status status = place_ends(start, goal, from, to); status != PF_OK) return status;
    return router.reach(from, to) == Reach::kNo ? PF_NO_PATH : router.begin(method, from, to);
  }

  /// Whether the router now holds the path, or the settled part of one in progress.
  bool trace(size_t wanted_points) {
    const bool prefix = status_ == PF_IN_PROGRESS && router.has_prefix();
    if (status_ != PF_OK && !prefix) return false;
    if (traced_ && whole_ && !router.outdated()) return true;
    const pf_status status =
        router.outdated()
            ? PF_WORLD_CHANGED
            : router.trace(prefix ? flags_ & ~uint32_t{PF_SMOOTH} : flags_, wanted_points);
    whole_ = !prefix;
    traced_ = status == PF_OK;
    if (!traced_) status_ = status;
    return traced_;
  }

  pf_status begin_leniently(Point start, Point goal) {
    LenientEnds<Router> ends(router, method, start, goal);
    const pf_status status = ends.begin(flags_);
    partial_ = ends.partial();
    return status;
  }

  pf_status status_ = PF_BAD_ARGUMENT;  ///< Until a search begins.
  uint32_t flags_ = 0;
  bool searched_ = false;
  bool traced_ = false;
  bool whole_ = false;  ///< What was traced.
  bool partial_ = false;
};

}  // namespace pf::rt
