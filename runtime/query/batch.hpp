// Answers many queries in one call. A game asks after rendering has emptied the caches, and then a
// query from labels spends most of its time on a chain of cache misses, each of which gives the
// address of the next. A batch is a pipeline: while one query is answered, each of the next few
// does one stage of its work and starts loading what its next stage reads. So their misses overlap.
//
// Every answer still comes from PathRequest, as a single query's does. Working ahead only saves it
// time, and a solver that has no stages simply answers one query after another.
#pragma once

#include "runtime/query/path_request.hpp"

namespace pf::rt {

template <MapKind Kind>
class Batch {
 public:
  using Point = typename Kind::Point;
  using Place = typename Kind::Place;

  /// `starts` and `goals` are equally long.
  Batch(PathRequest<Kind>& request, std::span<const Point> starts, std::span<const Point> goals)
      : request_(request), starts_(starts), goals_(goals) {}

  /// Packs the paths one after another in `points`, and leaves out any that does not fit.
  pf_status find_paths(uint32_t flags, std::span<Point> points, pf_batch_path* paths) {
    if (!request_.accepts(flags)) return PF_BAD_ARGUMENT;
    pf_status outcome = PF_OK;
    size_t used = 0;
    size_t loaded = 0;
    run(flags, Wants::kPaths, [&](size_t index) {
      pf_path path{};
      const pf_status status = request_.finish(points.subspan(used), path);
      paths[index] = {path.cost, used, path.count, status,
                      static_cast<uint32_t>(request_.links().size())};
      if (status == PF_SHORT_BUFFER) outcome = status;
      used += status == PF_SHORT_BUFFER ? 0 : path.count;
      // The next paths will be written here. The processor's own prefetching would start too late.
      const size_t ahead = std::min(points.size(), used + kPointsAhead);
      loaded = std::max(loaded, used);
      prefetch_range(points.data() + loaded, (ahead - loaded) * sizeof(Point));
      loaded = ahead;
    });
    return outcome;
  }

  /// `statuses` may be null.
  void find_distances(double* costs, pf_status* statuses) {
    run(0, Wants::kCosts, [&](size_t index) {
      const pf_status status = request_.distance(costs[index]);
      if (statuses != nullptr) statuses[index] = status;
    });
  }

 private:
  enum class Wants { kPaths, kCosts };
  /// How far past the last path the output is loaded: a long path's worth.
  static constexpr size_t kPointsAhead = 768;

  /// Runs each search in order, and calls `answer(index)` after it.
  template <class Answer>
  void run(uint32_t flags, Wants wants, Answer answer) {
    // `ends` may be null.
    const auto search = [&](size_t index, const std::array<Place, 2>* ends) {
      request_.begin(starts_[index], goals_[index], flags, ends);
      request_.advance(kWholeSearch);
      answer(index);
    };
    const bool done = request_.search.with_solver([&]<class S>(S& solver) {
      if constexpr (WorksAhead<S, Place>)
        run_in_stages(solver, wants == Wants::kPaths ? S::kStages : S::kCostStages, search);
      return WorksAhead<S, Place>;
    });
    for (size_t index = 0; !done && index < starts_.size(); ++index) search(index, nullptr);
    request_.abandon();
  }

  template <class S, class Search>
  void run_in_stages(S& solver, size_t stages, Search search) {
    struct Slot {
      bool located;
      typename S::Work work;
    };
    std::array<Slot, std::bit_ceil(S::kStages + 1)> slots;
    const size_t count = starts_.size();
    solver.expect_batch(count);
    // Indexes before the first query wrap round, and so fail the tests against `count`.
    for (size_t newest = 0; newest < count + stages; ++newest) {
      if (newest < count) {
        auto& [located, work] = slots[newest % slots.size()];
        located = request_.locate_ends(starts_[newest], goals_[newest], work.ends) == PF_OK;
      }
      for (size_t stage = 0; stage < stages; ++stage) {
        Slot& slot = slots[(newest - stage) % slots.size()];
        if (newest - stage < count && slot.located) solver.work_ahead(stage, slot.work);
      }
      if (const size_t oldest = newest - stages; oldest < count) {
        const auto& [located, work] = slots[oldest % slots.size()];
        solver.take_up(located ? &work : nullptr);
        search(oldest, located ? &work.ends : nullptr);
      }
    }
    solver.take_up(nullptr);
  }

  PathRequest<Kind>& request_;
  std::span<const Point> starts_;
  std::span<const Point> goals_;
};

}  // namespace pf::rt
