#pragma once

#include <optional>
#include <utility>

#include "runtime/route/methods.hpp"

namespace pf::rt {

/// Chooses where a path starts and ends under PF_STEP_OUT and PF_CLOSEST, for one query.
template <class Router>
class LenientEnds {
 public:
  using Point = typename Router::Point;
  using Place = typename Router::Place;

  LenientEnds(Router& router, pf_method method, Point start, Point goal)
      : router_(router), method_(method), start_(start), goal_(goal) {}

  /// Begins the router's search between the ends that it chooses.
  pf_status begin(uint32_t flags) {
    Place from{};
    const pf_status at_start = router_.locate(start_, PF_START_BLOCKED, from);
    const pf_status at_goal = router_.locate(goal_, PF_GOAL_BLOCKED, goal_place_);
    goal_open_ = at_goal == PF_OK;
    closest_ = (flags & PF_CLOSEST) != 0;
    steps_out_ = at_start == PF_START_BLOCKED && (flags & PF_STEP_OUT) != 0;
    const pf_status fault = first_fault(steps_out_ ? PF_OK : at_start, closest_ ? PF_OK : at_goal);
    if (fault != PF_OK) return fault;
    if (steps_out_ && !choose_exit(from)) return PF_START_BLOCKED;

    const Choice end = choose_end(from);
    if (trouble_ != PF_OK) return trouble_;
    if (end.gap == kInfinity) return closest_ ? PF_OUT_OF_BOUNDS : PF_NO_PATH;
    partial_ = end.gap != kAtGoal;
    return begin_between(from, end.place);
  }

  bool partial() const { return partial_; }

 private:
  static constexpr double kAtGoal = -1;

  struct Choice {
    Place place{};
    double gap = kInfinity;  ///< Grows with the distance from the point that was asked for.
  };

  pf_status begin_between(const Place& from, const Place& to) {
    const pf_status status = router_.begin(method_, from, to);
    if (steps_out_) router_.lead_in_from(start_);
    return status;
  }

  double cost_between(const Place& from, const Place& to) {
    pf_status status = begin_between(from, to);
    if (status == PF_IN_PROGRESS) status = router_.advance(kWholeSearch);
    if (status != PF_OK && status != PF_NO_PATH) trouble_ = status;
    return status == PF_OK ? router_.cost() : kInfinity;
  }

  // The accepted place nearest to `point` in a straight line. Ranks are found only to break ties.
  template <class Accept, class RankOf>
  Choice nearest_to(Point point, const Place* from, Accept accept, RankOf rank_of) {
    Choice best;
    decltype(rank_of(best.place)) best_rank{};
    bool ranked = false;
    router_.scan_near(point, from, best.gap, [&](const Place& place, double gap) {
      if (!accept(place)) return false;
      if (gap < best.gap) {
        best = {place, gap};
        ranked = false;
        return true;
      }
      if (!std::exchange(ranked, true)) best_rank = rank_of(best.place);
      if (const auto rank = rank_of(place); rank < best_rank) {
        best.place = place;
        best_rank = rank;
      }
      return true;
    });
    return best;
  }

  bool choose_exit(Place& exit) {
    const auto outlook = [&](const Place& from) {
      const Choice end = choose_end(from);
      return std::pair(end.gap, end.gap < kInfinity ? cost_between(from, end.place) : kInfinity);
    };
    const Choice best = nearest_to(start_, nullptr, [](const Place&) { return true; }, outlook);
    exit = best.place;
    return best.gap < kInfinity;
  }

  Choice choose_end(const Place& from) {
    const Reach reach = goal_open_ ? router_.reach(from, goal_place_) : Reach::kNo;
    const bool doubted = closest_ && reach == Reach::kMaybe;
    if (doubted ? cost_between(from, goal_place_) < kInfinity : reach != Reach::kNo)
      return {goal_place_, kAtGoal};
    return closest_ ? closest_from(from) : Choice{};
  }

  Choice closest_from(const Place& from) {
    // Searching online for each place that proves unreachable would cover the map each time.
    bool may_flood = router_.edited() || !kIndexedMethods.has(router_.options().resolved(method_));
    bool flooded = false;
    const auto cost_to = [&](const Place& end) {
      return flooded ? router_.flooded(end) : cost_between(from, end);
    };
    const auto reaches = [&](const Place& end) {
      const Reach reach = router_.reach(from, end);
      if (reach != Reach::kMaybe) return reach == Reach::kYes;
      if (std::exchange(may_flood, false)) flooded = router_.flood(from, kInfinity);
      return cost_to(end) < kInfinity;
    };
    return nearest_to(goal_, &from, reaches, cost_to);
  }

  Router& router_;
  pf_method method_;
  Point start_;
  Point goal_;
  Place goal_place_{};
  bool goal_open_ = false;
  bool closest_ = false;
  bool steps_out_ = false;
  bool partial_ = false;
  pf_status trouble_ = PF_OK;  ///< Met by a search that only helped to choose.
};

}  // namespace pf::rt
