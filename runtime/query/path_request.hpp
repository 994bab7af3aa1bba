#pragma once

#include "runtime/query/endpoint_snapping.hpp"

namespace pf::rt {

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
    flags_ = flags;
    traced_ = partial_ = false;
    step_out_.reset();
    if (!accepts(flags)) {
      status_ = PF_BAD_ARGUMENT;
    } else if ((flags & (PF_CLOSEST | PF_STEP_OUT)) != 0) {
      status_ = begin_snapped(start, goal);
    } else {
      status_ = located != nullptr ? begin_between(*located) : begin_exactly(start, goal);
    }
    searched_ = status_ == PF_IN_PROGRESS;
    return status_;
  }

  pf_status advance(uint64_t work_budget) {
    if (status_ == PF_IN_PROGRESS)
      status_ = search.outdated() ? PF_WORLD_CHANGED : search.advance(work_budget);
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
  static constexpr uint32_t kEveryFlag = PF_STEPS | PF_SMOOTH | PF_CLOSEST | PF_STEP_OUT |
                                         (std::same_as<Point, pf_position> ? PF_FOLLOW_GROUND : 0);

  pf_status outcome() const { return status_ == PF_OK && partial_ ? PF_PARTIAL : status_; }

  pf_status begin_exactly(Point start, Point goal) {
    Ends ends{};
    if (const pf_status status = locate_ends(start, goal, ends); status != PF_OK) return status;
    return begin_between(ends);
  }

  pf_status begin_between(const Ends& ends) {
    const auto& [from, to] = ends;
    return map().reach(from, to) == Reach::kNo ? PF_NO_PATH : search.begin(from, to);
  }

  [[gnu::noinline]] pf_status begin_snapped(Point start, Point goal) {
    EndpointSnapping<Kind> ends(search, start, goal);
    const pf_status status = ends.begin(flags_);
    partial_ = ends.partial();
    step_out_ = ends.step_out();
    return status;
  }

  /// Whether the map now holds the path, or the settled prefix of one in progress.
  bool trace(size_t wanted_points) {
    const bool prefix = status_ == PF_IN_PROGRESS && search.has_prefix();
    if (status_ != PF_OK && !prefix) return false;
    if (traced_ && whole_ && !search.outdated()) return true;
    const pf_status status = search.outdated()
                                 ? PF_WORLD_CHANGED
                                 : build_path(!prefix && (flags_ & PF_SMOOTH) != 0, wanted_points);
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

  pf_status status_ = PF_BAD_ARGUMENT;  ///< Until a search begins.
  uint32_t flags_ = 0;
  bool searched_ = false;
  bool traced_ = false;
  bool whole_ = false;  ///< What was traced is more than a prefix.
  bool partial_ = false;
  Cost saving_ = 0;  ///< By smoothing.
  std::optional<StepOut<Kind>> step_out_;
};

}  // namespace pf::rt
