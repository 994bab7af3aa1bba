#pragma once

#include "runtime/query/area_snapping.hpp"

namespace pf::rt {

template <class Kind>
struct AreaType {
  struct Type {};
};
template <HasGoalAreas Kind>
struct AreaType<Kind> {
  using Type = typename Kind::Area;
};
template <class Kind>
using AreaOf = typename AreaType<Kind>::Type;

/// Takes one query from the caller's points to its answer, on any kind of map: it locates the ends,
/// runs the search in one go or in slices, and writes the path in the form that was asked for.
template <MapKind Kind>
class PathRequest {
 public:
  using Point = typename Kind::Point;
  using Place = typename Kind::Place;
  using Ends = std::array<Place, 2>;  ///< By side.

  SolverChoice<Kind> search;

  Kind& map() { return search.map; }
  const Kind& map() const { return search.map; }

  bool accepts(uint32_t flags) const { return (flags & ~kEveryFlag) == 0 && map().accepts(flags); }

  pf_status locate_ends(Point start, Point goal, Ends& ends) const {
    return first_fault(locate_end(map(), start, PF_START_BLOCKED, ends[kForward]),
                       locate_end(map(), goal, PF_GOAL_BLOCKED, ends[kBackward]));
  }

  /// `located` may hold the ends, if `locate_ends` has already found them.
  pf_status begin(Point start, Point goal, uint32_t flags, const Ends* located = nullptr) {
    ask(start, flags, nullptr);
    goal_ = goal;
    return start_search(located);
  }

  pf_status begin_area(Point start, const AreaOf<Kind>& area, uint32_t flags)
    requires HasGoalAreas<Kind>
  {
    ask(start, flags, &PathRequest::search_area);
    area_ = area;
    return start_search(nullptr);
  }
  bool has_reached_area() const { return asked_for_area() && outcome() == PF_OK; }

  /// Each time that commits make the search start again, its budget doubles, so that it ends.
  pf_status advance(uint64_t work_budget) {
    if (status_ == PF_IN_PROGRESS && is_outdated()) [[unlikely]]
      catch_up();
    if (status_ != PF_IN_PROGRESS) return outcome();
    status_ = search.advance(work_budget > kWholeSearch >> restarts_ ? kWholeSearch
                                                                     : work_budget << restarts_);
    if constexpr (HasGoalAreas<Kind>) {
      if (seeks_area_ && status_ == PF_OK) partial_ = map().ends_short_of_area();
    }
    return outcome();
  }

  pf_status finish(std::span<Point> points, pf_path& path) { return finish_as(points, path); }

  /// For any type of point that the map can write.
  template <class Written>
  pf_status finish_as(std::span<Written> points, pf_path& path) {
    path = {kInfinity, 0};
    if (!trace(SIZE_MAX)) return status_;
    path = {length_of(map(), step_out_, search.cost() - saving_), map().write_path(flags_, points)};
    return path.count <= points.size() ? outcome() : PF_SHORT_BUFFER;
  }

  /// Ends a search with its cost alone.
  pf_status distance(double& cost) const {
    cost = status_ == PF_OK ? map().to_length(search.cost()) : kInfinity;
    return status_;
  }

  pf_status find_path(Point start, Point goal, uint32_t flags, std::span<Point> points,
                      pf_path& path) {
    begin(start, goal, flags);
    advance(kWholeSearch);
    return finish(points, path);
  }

  pf_status find_distance(Point start, Point goal, double& cost) {
    begin(start, goal, 0);
    advance(kWholeSearch);
    return distance(cost);
  }

  pf_status find_next(Point start, Point goal, uint32_t flags, Point& next) {
    next = start;
    begin(start, goal, flags & ~uint32_t{PF_STEPS});
    // A settled prefix has the next point, unless stepping out or smoothing may merge it away.
    const bool prefix_will_do = (flags & (PF_SMOOTH | PF_STEP_OUT)) == 0 && search.settles_prefix();
    while (status_ == PF_IN_PROGRESS && !(prefix_will_do && search.has_prefix()))
      advance(prefix_will_do ? 1 : kWholeSearch);
    if (!trace(2)) return status_;
    next = map().second_point();
    abandon();
    return partial_ ? PF_PARTIAL : PF_OK;
  }

  pf_status reachable(Point start, Point goal) {
    Ends ends{};
    if (const pf_status status = locate_ends(start, goal, ends); status != PF_OK) return status;
    const Reach reach = map().reach(ends[kForward], ends[kBackward]);
    if (reach != Reach::kMaybe) return reach == Reach::kYes ? PF_OK : PF_NO_PATH;
    double cost = 0;
    return find_distance(start, goal, cost);
  }

  pf_status sight(Point start, Point goal) const
    requires GroundKind<Kind>
  {
    Ends ends{};
    if (const pf_status status = locate_ends(start, goal, ends); status != PF_OK) return status;
    return map().sees(ends[kForward], ends[kBackward]) ? PF_OK : PF_NO_PATH;
  }

  /// For calls that borrow the solvers, after which there is no path to finish.
  void abandon() { status_ = PF_BAD_ARGUMENT; }

  /// Of the path that was last written.
  std::span<const pf_link_use> links() const {
    if constexpr (GroundKind<Kind>) {
      if (traced_ && status_ != PF_BAD_ARGUMENT) return map().links();
    }
    return {};
  }

  pf_query_report report() const {
    const Effort effort = searched_ ? search.effort() : Effort{};
    return {effort.expanded, effort.generated, links().data(), links().size()};
  }

 private:
  using BeginArea = pf_status (PathRequest::*)();

  static constexpr uint32_t kMostRestarts = 63;
  static constexpr uint32_t kEveryFlag = PF_STEPS | PF_SMOOTH | PF_CLOSEST | PF_STEP_OUT |
                                         (std::same_as<Point, pf_position> ? PF_FOLLOW_GROUND : 0);

  pf_status outcome() const { return status_ == PF_OK && partial_ ? PF_PARTIAL : status_; }

  bool asked_for_area() const { return begin_area_ != nullptr; }

  void ask(Point start, uint32_t flags, BeginArea area_search) {
    start_ = start;
    flags_ = flags;
    begin_area_ = area_search;
    restarts_ = 0;
  }

  pf_status start_search(const Ends* located) {
    traced_ = partial_ = seeks_area_ = false;
    step_out_.reset();
    if (!accepts(flags_)) {
      status_ = PF_BAD_ARGUMENT;
    } else if (asked_for_area()) {
      status_ = (this->*begin_area_)();
    } else if ((flags_ & (PF_CLOSEST | PF_STEP_OUT)) != 0) {
      status_ = begin_snapped();
    } else {
      status_ = located != nullptr ? begin_between(*located) : begin_exactly();
    }
    searched_ = status_ == PF_IN_PROGRESS;
    return status_;
  }

  bool is_area_outdated() const {
    if constexpr (HasGoalAreas<Kind>) return seeks_area_ && map().area.is_outdated();
    return false;
  }
  bool is_outdated() const { return search.outdated() || is_area_outdated(); }

  // Whether PF_CLOSEST and PF_STEP_OUT would choose the same ends now.
  bool ends_stand() const {
    if (step_out_ || (flags_ & PF_CLOSEST) == 0) return !step_out_;
    if (seeks_area_ || partial_) return asked_for_area();
    Ends ends{};
    return locate_ends(start_, goal_, ends) == PF_OK &&
           map().reach(ends[kForward], ends[kBackward]) == Reach::kYes;
  }

  [[gnu::noinline]] void catch_up() {
    if (!is_area_outdated() && search.skip_idle_commits()) return;
    // The unit may be walking a prefix that it was given, and a new path need not begin with that.
    const bool has_set_off = traced_ && !whole_;
    if (!is_area_outdated() && ends_stand() && search.carry_on()) {
      traced_ = has_set_off;
      return;
    }
    restarts_ = std::min(restarts_ + 1, kMostRestarts);
    if (start_search(nullptr) == PF_IN_PROGRESS && has_set_off) status_ = PF_WORLD_CHANGED;
  }

  pf_status begin_exactly() {
    Ends ends{};
    if (const pf_status status = locate_ends(start_, goal_, ends); status != PF_OK) return status;
    return begin_between(ends);
  }

  pf_status begin_between(const Ends& ends) {
    const auto& [from, to] = ends;
    return map().reach(from, to) == Reach::kNo ? PF_NO_PATH : search.begin(from, to);
  }

  [[gnu::noinline]] pf_status begin_snapped() {
    EndpointSnapping<Kind> ends(search, start_, goal_);
    const pf_status status = ends.begin(flags_);
    partial_ = ends.partial();
    seeks_area_ = ends.seeks_area();
    step_out_ = ends.step_out();
    return status;
  }

  pf_status search_area()
    requires HasGoalAreas<Kind>
  {
    if (!map().assign_area(area_, (flags_ & PF_CLOSEST) != 0)) return PF_BAD_ARGUMENT;
    AreaSnapping<Kind> ends(search, start_, flags_);
    const pf_status status = ends.begin();
    seeks_area_ = true;
    step_out_ = ends.step_out;
    return status;
  }

  /// Whether the map now holds the path, or the settled prefix of one in progress.
  bool trace(size_t wanted_points) {
    if ((status_ == PF_OK || status_ == PF_IN_PROGRESS) && search.outdated()) [[unlikely]] {
      const bool had_ended = status_ == PF_OK;
      catch_up();
      if (had_ended) advance(kWholeSearch);
    }
    const bool prefix = status_ == PF_IN_PROGRESS && search.has_prefix();
    if (status_ != PF_OK && !prefix) return false;
    if (traced_ && whole_) return true;
    const pf_status status = build_path(!prefix && (flags_ & PF_SMOOTH) != 0, wanted_points);
    whole_ = !prefix;
    traced_ = status == PF_OK;
    if (!traced_) status_ = status;
    return traced_;
  }

  pf_status build_path(bool smooth, size_t wanted_points) {
    const pf_status status = search.trace(smooth ? SIZE_MAX : wanted_points);
    saving_ = 0;
    if (status != PF_OK) return status;
    if constexpr (Smooths<Kind>) {
      if (smooth) saving_ = map().smooth_path();
    }
    if constexpr (GroundKind<Kind>) {
      if (step_out_ && !map().prepend(step_out_->from)) return PF_OUT_OF_NODES;
    }
    return PF_OK;
  }

  // What was asked.
  Point start_{};
  Point goal_{};
  AreaOf<Kind> area_{};
  /// Null if the goal is a point. So a game that asks for no area links none of that code.
  BeginArea begin_area_ = nullptr;
  uint32_t flags_ = 0;

  pf_status status_ = PF_BAD_ARGUMENT;  ///< Until a search begins.
  uint32_t restarts_ = 0;
  bool seeks_area_ = false;
  bool searched_ = false;
  bool traced_ = false;
  bool whole_ = false;  ///< What was traced is more than a prefix.
  bool partial_ = false;
  Cost saving_ = 0;  ///< By smoothing.
  std::optional<StepOut<Kind>> step_out_;
};

}  // namespace pf::rt
