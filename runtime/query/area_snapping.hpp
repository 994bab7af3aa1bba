// Begins a search whose goal is an area.
#pragma once

#include "runtime/query/endpoint_snapping.hpp"

namespace pf::rt {

/// The map's area must be assigned. The search is one that prices the whole area at once, if the
/// query has it. Otherwise an index prices each place of a list, and the search goes to the
/// cheapest. Labels do that first for a small area that lies far off.
template <HasGoalAreas Kind>
class AreaSnapping {
 public:
  using Point = typename Kind::Point;
  using Place = typename Kind::Place;

  AreaSnapping(SolverChoice<Kind>& search, Point start, uint32_t flags)
      : search_(search), map_(search.map), start_(start), flags_(flags) {}

  pf_status begin() {
    Place from{};
    const pf_status at_start = locate_end(map_, start_, PF_START_BLOCKED, from);
    if (at_start == PF_START_BLOCKED && (flags_ & PF_STEP_OUT) != 0) {
      if (!choose_exit(map_, start_, from, [&](const Place& exit) { return outlook(exit); }))
        return at_start;
      step_out = {start_, from};
    } else if (at_start != PF_OK) {
      return at_start;
    }
    return begin_from(from);
  }

  std::optional<StepOut<Kind>> step_out;

 private:
  pf_status begin_from(const Place& from) {
    const bool or_closest = (flags_ & PF_CLOSEST) != 0;
    if (search_.seeks_areas()) {
      if (!or_closest && !map_.may_reach_area(from)) return PF_NO_PATH;
      if constexpr (ListsAreas<Kind>) {
        if (begins_by_labels(from)) return PF_IN_PROGRESS;
      }
      return search_.begin_area(from, or_closest);
    }
    if constexpr (ListsAreas<Kind>) {
      if (search_.is_exact()) return begin_to_cheapest(from, or_closest);
    }
    return PF_UNSUPPORTED_METHOD;
  }

  // False if that would not pay, or if the world's edits leave the price of any place in doubt.
  bool begins_by_labels(const Place& from)
    requires ListsAreas<Kind>
  {
    if (search_.method().method != PF_LABELS || !map_.index_may_hold() ||
        !map_.is_area_small_and_far(from))
      return false;
    const pf_method named = search_.is_automatic() ? PF_AUTO : PF_LABELS;
    search_.use(PF_LABELS);
    const pf_status status = begin_to_cheapest(from, false);
    search_.use(named);
    return status == PF_IN_PROGRESS;
  }

  pf_status begin_to_cheapest(const Place& from, bool or_closest)
    requires ListsAreas<Kind>
  {
    pf_status trouble = PF_OK;
    const bool found = map_.choose_in_area(from, or_closest, [&](const Place& to) {
      if (trouble != PF_OK) return kNoCost;
      const pf_status status = finished(search_.begin(from, to));
      if (status != PF_OK && status != PF_NO_PATH) trouble = status;
      return status == PF_OK ? search_.cost() : kNoCost;
    });
    if (trouble != PF_OK) return trouble;
    return found ? search_.begin(from, map_.area_end) : PF_NO_PATH;
  }

  pf_status finished(pf_status begun) {
    return begun == PF_IN_PROGRESS ? search_.advance(kWholeSearch) : begun;
  }

  // How near to the area a path from there gets, and then what it costs.
  std::pair<double, double> outlook(const Place& from) {
    if (finished(begin_from(from)) != PF_OK) return {kInfinity, kInfinity};
    return {map_.gap_to_area(), map_.length_from(start_, from, search_.cost())};
  }

  SolverChoice<Kind>& search_;
  Kind& map_;
  Point start_;
  uint32_t flags_;
};

}  // namespace pf::rt
