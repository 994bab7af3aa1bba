// Chooses where a path starts and ends under PF_STEP_OUT and PF_CLOSEST. Each takes the place that
// is nearest in a straight line, and searches only to break a tie or to settle a doubt about
// whether that place can be reached.
#pragma once

#include <optional>
#include <utility>

#include "runtime/query/solver_choice.hpp"

namespace pf::rt {

/// The straight walk from a blocked start to the open place where the search begins.
template <MapKind Kind>
struct StepOut {
  typename Kind::Point from;
  typename Kind::Place to;
};

/// The length of a path that costs `cost` after the step out, if there is one.
template <MapKind Kind>
double length_of(const Kind& map, const std::optional<StepOut<Kind>>& step_out, Cost cost) {
  if constexpr (GroundKind<Kind>) {
    if (step_out) return map.length_from(step_out->from, step_out->to, cost);
  }
  return map.to_length(cost);
}

template <MapKind Kind>
struct NearPlace {
  typename Kind::Place place{};
  double gap = kInfinity;  ///< Grows with the distance from the point that was asked for.
};

/// The accepted place nearest to `point` in a straight line. Ranks are found only to break ties.
template <MapKind Kind, class Accept, class RankOf>
NearPlace<Kind> nearest_place(Kind& map, typename Kind::Point point,
                              const typename Kind::Place* from, Accept accept, RankOf rank_of) {
  NearPlace<Kind> best;
  decltype(rank_of(best.place)) best_rank{};
  bool ranked = false;
  map.scan_near(point, from, best.gap, [&](const typename Kind::Place& place, double gap) {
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

/// Of the open places nearest to a blocked start, takes the one with the least `outlook(place)`.
/// False if there is none.
template <MapKind Kind, class Outlook>
bool choose_exit(Kind& map, typename Kind::Point start, typename Kind::Place& exit,
                 Outlook outlook) {
  const NearPlace<Kind> best =
      nearest_place(map, start, nullptr, [](const auto&) { return true; }, outlook);
  exit = best.place;
  return best.gap < kInfinity;
}

template <MapKind Kind>
class EndpointSnapping {
 public:
  using Point = typename Kind::Point;
  using Place = typename Kind::Place;

  EndpointSnapping(SolverChoice<Kind>& search, Point start, Point goal)
      : search_(search), map_(search.map), start_(start), goal_(goal) {}

  /// Begins the search between the ends that it chooses.
  pf_status begin(uint32_t flags) {
    const pf_status at_start = locate_end(map_, start_, PF_START_BLOCKED, from_);
    const pf_status at_goal = locate_end(map_, goal_, PF_GOAL_BLOCKED, goal_place_);
    goal_open_ = at_goal == PF_OK;
    closest_ = (flags & PF_CLOSEST) != 0;
    steps_out_ = at_start == PF_START_BLOCKED && (flags & PF_STEP_OUT) != 0;
    const pf_status fault = first_fault(steps_out_ ? PF_OK : at_start, closest_ ? PF_OK : at_goal);
    if (fault != PF_OK) return fault;
    if (steps_out_ &&
        !choose_exit(map_, start_, from_, [&](const Place& exit) { return outlook(exit); }))
      return PF_START_BLOCKED;

    if constexpr (ListsAreas<Kind>) {
      seeks_area_ = closest_ && prefers_area() && map_.assign_nearest(from_, goal_);
      if (seeks_area_) return search_.begin_area(from_, true);
    }
    const Choice end = choose_end(from_);
    if (trouble_ != PF_OK) return trouble_;
    if (end.gap == kInfinity) return closest_ ? PF_OUT_OF_BOUNDS : PF_NO_PATH;
    partial_ = end.gap != kAtGoal;
    return search_.begin(from_, end.place);
  }

  /// If so, only the search can tell whether the path is partial.
  bool seeks_area() const { return seeks_area_; }
  bool partial() const { return partial_; }
  std::optional<StepOut<Kind>> step_out() const { return step_out_to(from_); }

 private:
  /// A gap below all others.
  static constexpr double kAtGoal = -1;

  using Choice = NearPlace<Kind>;

  std::optional<StepOut<Kind>> step_out_to(const Place& exit) const {
    return steps_out_ ? std::optional(StepOut<Kind>{start_, exit}) : std::nullopt;
  }

  // One search of all the nearest places breaks their tie, and can be done in slices.
  bool prefers_area() const {
    if (goal_open_ && map_.reach(from_, goal_place_) == Reach::kYes) return false;
    const MethodTraits& method = search_.method();
    return search_.seeks_areas() &&
           (method.method == map_.area_method() ||
            (search_.is_automatic() && (is_edited(map_) || method.edits == UnderEdits::kFollows)));
  }

  [[gnu::noinline]] double cost_between(const Place& from, const Place& to) {
    pf_status status = search_.begin(from, to);
    if (status == PF_IN_PROGRESS) status = search_.advance(kWholeSearch);
    if (status != PF_OK && status != PF_NO_PATH) trouble_ = status;
    return status == PF_OK ? length_of(map_, step_out_to(from), search_.cost()) : kInfinity;
  }

  // How near to the goal a path from there gets, and then what it costs.
  std::pair<double, double> outlook(const Place& from) {
    const Choice end = choose_end(from);
    return {end.gap, end.gap < kInfinity ? cost_between(from, end.place) : kInfinity};
  }

  Choice choose_end(const Place& from) {
    const Reach reach = goal_open_ ? map_.reach(from, goal_place_) : Reach::kNo;
    const bool doubted = closest_ && reach == Reach::kMaybe;
    if (doubted ? cost_between(from, goal_place_) < kInfinity : reach != Reach::kNo)
      return {goal_place_, kAtGoal};
    return closest_ ? closest_from(from) : Choice{};
  }

  Choice closest_from(const Place& from) {
    // Searching online for each place that proves unreachable would cover the map each time.
    [[maybe_unused]] bool may_flood =
        is_edited(map_) || !search_.with_hubs([](auto&) { return true; });
    [[maybe_unused]] bool flooded = false;
    const auto cost_to = [&](const Place& end) {
      if constexpr (Floods<Kind>) {
        if (flooded) return map_.flooded(end);
      }
      return cost_between(from, end);
    };
    const auto reaches = [&](const Place& end) {
      const Reach reach = map_.reach(from, end);
      if (reach != Reach::kMaybe) return reach == Reach::kYes;
      if constexpr (Floods<Kind>) {
        if (std::exchange(may_flood, false)) flooded = map_.can_flood() && map_.flood(from);
      }
      return cost_to(end) < kInfinity;
    };
    return nearest_place(map_, goal_, &from, reaches, cost_to);
  }

  SolverChoice<Kind>& search_;
  Kind& map_;
  Point start_;
  Point goal_;
  Place from_{};
  Place goal_place_{};
  bool goal_open_ = false;
  bool closest_ = false;
  bool steps_out_ = false;
  bool partial_ = false;
  bool seeks_area_ = false;
  pf_status trouble_ = PF_OK;  ///< Met by a search that only helped to choose.
};

}  // namespace pf::rt
