#pragma once

#include <limits>

#include "runtime/route/methods.hpp"

namespace pf::rt {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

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
    traced_ = searched_ = false;
    if (!router.accepts(flags)) return status_ = PF_BAD_ARGUMENT;
    Place from{};
    Place to{};
    status_ = place_ends(start, goal, from, to);
    if (status_ != PF_OK) return status_;
    searched_ = true;
    return status_ = router.begin(method, from, to);
  }

  pf_status advance(uint64_t work_budget) {
    if (status_ == PF_IN_PROGRESS) status_ = router.advance(work_budget);
    return status_;
  }

  pf_status finish(std::span<Point> points, pf_path& path) {
    if (status_ == PF_OK && !std::exchange(traced_, true)) status_ = router.trace(flags_);
    if (status_ != PF_OK) {
      path = {kInfinity, 0};
      return status_;
    }
    path = {router.cost(), router.write(flags_, points)};
    return path.count <= points.size() ? PF_OK : PF_SHORT_BUFFER;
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

  pf_status reachable(Point start, Point goal) {
    Place from{};
    Place to{};
    const pf_status status = place_ends(start, goal, from, to);
    double cost = 0;
    return status == PF_OK && router.directed() ? find_distance(start, goal, cost) : status;
  }

  pf_query_report report() const {
    const Effort effort = searched_ ? router.effort() : Effort{};
    const auto links =
        traced_ && status_ == PF_OK ? router.links() : std::span<const pf_link_use>();
    return {effort.expanded, effort.generated, links.data(), links.size()};
  }

 private:
  pf_status place_ends(Point start, Point goal, Place& from, Place& to) const {
    const pf_status at_start = router.locate(start, PF_START_BLOCKED, from);
    const pf_status at_goal = router.locate(goal, PF_GOAL_BLOCKED, to);
    if (at_start != PF_OK && at_goal != PF_OUT_OF_BOUNDS) return at_start;
    if (at_goal != PF_OK) return at_goal;
    return router.joined(from, to) ? PF_OK : PF_NO_PATH;
  }

  pf_status status_ = PF_BAD_ARGUMENT;  ///< Until a search begins.
  uint32_t flags_ = 0;
  bool searched_ = false;
  bool traced_ = false;
};

}  // namespace pf::rt
