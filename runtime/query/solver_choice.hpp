// Chooses the solver for a search, and holds the policy for edited worlds.
//
// A baked index knows nothing of a world. Its answer stands if the edits cannot have made a better
// path and have left its own alone. Where that cannot be shown, a method that the caller named
// gives PF_STALE_INDEX, and PF_AUTO moves on to the next method in the map kind's list. The last of
// those reads the world as it is.
#pragma once

#include <tuple>

#include "runtime/query/map_kind.hpp"

namespace pf::rt {

/// The first method that PF_AUTO would try on a map with these features; PF_AUTO if there is none.
template <MapKind Kind>
constexpr pf_method first_automatic(Features features) {
  for (const pf_method method : Kind::kAutomatic) {
    if (can_run(method, features)) return method;
  }
  return PF_AUTO;
}

template <MapKind Kind>
constexpr bool supports(pf_method method, Features features) {
  if (method == PF_AUTO) return first_automatic<Kind>(features) != PF_AUTO;
  return is_method(method) && can_run(method, features);
}

template <MapKind Kind>
class SolverChoice {
 public:
  using Place = typename Kind::Place;

  Kind map;

  /// `map` must be bound, and support every method in `options`.
  [[nodiscard]] bool allocate(const QueryOptions& options) {
    MethodSet wanted = options.methods;
    // By the map as it was built, so that the choice does not depend on when the query was created.
    baked_features_ = map.agent().features();
    first_automatic_ = first_automatic<Kind>(baked_features_);
    if (wanted.has(PF_AUTO)) wanted.add(first_automatic_);
    if constexpr (GroundKind<Kind>) {
      bool falls_back = map.has_world() || follows_edits(first_automatic_);
      if constexpr (HasAreas<Kind>) falls_back = falls_back || map.has_areas();
      for (const pf_method method : Kind::kAutomatic) {
        if (wanted.has(PF_AUTO) && falls_back && is_fallback(method)) wanted.add(method);
      }
    }
    if (!map.allocate(options) || !allocate_solvers(wanted)) return false;
    if constexpr (HasGoalAreas<Kind>)
      return !map.needs_area_solver() || allocate_solvers({map.area_method()});
    return true;
  }
  /// Makes sure of the solvers of these methods.
  [[nodiscard]] bool allocate_solvers(MethodSet wanted) {
    const auto allocate_if_wanted = [&]<Solver<Kind> S>(S& solver) {
      if (has_solver(S::kFamily) ||
          !wanted.any([](const MethodTraits& method) { return method.family == S::kFamily; }))
        return true;
      if (!solver.allocate(map)) return false;
      families_ |= 1U << static_cast<uint32_t>(S::kFamily);
      return true;
    };
    return std::apply([&](auto&... each) { return (allocate_if_wanted(each) && ...); }, solvers_);
  }

  void use(pf_method method) { named_ = method; }
  /// The method that a search would try first on the map as it was built.
  const MethodTraits& method() const {
    return traits_of(named_ == PF_AUTO ? first_automatic_ : named_);
  }
  bool is_automatic() const { return named_ == PF_AUTO; }
  /// Whether no other method could give a cheaper path.
  bool is_exact() const { return (named_ == PF_AUTO || method().exact) && weight() == 1; }

  /// PF_IN_PROGRESS, or why the method cannot answer.
  pf_status begin(const Place& start, const Place& goal) {
    automatic_ = named_ == PF_AUTO;
    running_ = &method();
    if constexpr (GroundKind<Kind>) {
      commit_count_ = map.commit_count();
      checked_ = false;
      if (map.edited() || (automatic_ && follows_edits(first_automatic_))) {
        ends_ = {start, goal};
        if (const pf_status refusal = refusal_of(*running_); refusal != PF_OK)
          return begin_next_or(refusal);
      }
    }
    return begin_running(start, goal);
  }

  bool seeks_areas() const
    requires HasGoalAreas<Kind>
  {
    return has_solver(traits_of(map.area_method()).family);
  }
  /// Towards the map's area, if it `seeks_areas`.
  pf_status begin_area(const Place& start, bool or_closest)
    requires HasGoalAreas<Kind>
  {
    automatic_ = checked_ = false;
    running_ = &traits_of(map.area_method());
    commit_count_ = map.commit_count();
    visit(*this, *running_, [&]<class S>(S& solver) {
      if constexpr (SeeksAreas<S, Place>) solver.begin_area(start, or_closest);
    });
    return PF_IN_PROGRESS;
  }

  pf_status advance(uint64_t work_budget) {
    for (;;) {
      pf_status status = visit(*this, *running_, [&](auto& solver) {
        const pf_status outcome = solver.advance(work_budget);
        if (!holds(solver, outcome)) return PF_STALE_INDEX;
        cost_ = solver.cost();
        return outcome;
      });
      if constexpr (GroundKind<Kind>) {
        if (status == PF_STALE_INDEX || status == PF_OUT_OF_NODES) {
          status = begin_next_or(status);
          if (status == PF_IN_PROGRESS) continue;
        }
      }
      return status;
    }
  }

  /// Whether a commit has come since `begin`.
  bool outdated() const {
    if constexpr (GroundKind<Kind>) return map.commit_count() != commit_count_;
    return false;
  }
  /// Whether those commits changed nothing for this agent. If so, the search is up to date again.
  bool skip_idle_commits() {
    if constexpr (LogsChanges<Kind>) {
      if (map.unchanged_since(commit_count_)) commit_count_ = map.commit_count();
    }
    return !outdated();
  }
  /// Takes in those commits, and returns whether the search can go on between the same ends.
  bool carry_on() {
    [[maybe_unused]] const uint64_t since = commit_count_;
    if constexpr (GroundKind<Kind>) commit_count_ = map.commit_count();
    return visit(*this, *running_, [&]<class S>(S& solver) {
      if constexpr (CarriesOn<S>) {
        const bool goes_on = solver.carry_on(since);
        cost_ = solver.cost();
        return goes_on;
      }
      return false;
    });
  }
  /// Of the path found, or of its settled prefix.
  Cost cost() const { return cost_; }
  /// Whether the method that a search would use settles the start of its path early.
  bool settles_prefix() const {
    return visit(*this, method(), []<class S>(const S&) { return SettlesPrefix<S>; });
  }
  bool has_prefix() const {
    return visit(*this, *running_, []<class S>(const S& solver) {
      if constexpr (SettlesPrefix<S>) return solver.has_prefix();
      return false;
    });
  }
  pf_status trace(size_t wanted_points) {
    if (checked_) return PF_OK;
    return visit(*this, *running_, [&](auto& solver) { return solver.trace(wanted_points); });
  }
  Effort effort() const {
    return visit(*this, *running_, [](const auto& solver) { return solver.effort(); });
  }

  /// Returns `call(solver)` for the solver of `method()`.
  template <class Call>
  auto with_solver(Call call) {
    return visit(*this, method(), call);
  }
  /// Returns `call(solver)` if `method()` lists hubs, and otherwise false.
  template <class Call>
  bool with_hubs(Call call) {
    return with_solver([&]<class S>(S& solver) {
      if constexpr (ListsHubs<S, Place>) return call(solver);
      return false;
    });
  }

 private:
  static constexpr bool follows_edits(pf_method method) {
    return traits_of(method).edits == UnderEdits::kFollows;
  }

  bool has_solver(Family family) const {
    return (families_ >> static_cast<uint32_t>(family) & 1) != 0;
  }

  bool is_fallback(pf_method method) const {
    return follows_edits(method) && can_run(method, baked_features_);
  }

  /// Returns `call(solver)` for the solver of `method`. Unlike virtual calls, this lets the linker
  /// drop the searches of the map kinds that a game never asks about.
  template <size_t kIndex = 0, class Self, class Call>
  static auto visit(Self& self, const MethodTraits& method, Call call) {
    auto& solver = std::get<kIndex>(self.solvers_);
    if constexpr (kIndex + 1 < std::tuple_size_v<typename Kind::Solvers>) {
      if (method.family != solver.kFamily) return visit<kIndex + 1>(self, method, call);
    }
    return call(solver);
  }

  double weight() const { return traits_of(named_).weighted ? map.options().weight : 1; }

  pf_status begin_running(const Place& start, const Place& goal) {
    const Task<Place> task{*running_,
                           automatic_ ? 1 : weight(),
                           start,
                           goal,
                           automatic_ && running_->method != Kind::kAutomatic.back(),
                           automatic_};
    visit(*this, *running_, [&](auto& solver) { solver.begin(task); });
    return PF_IN_PROGRESS;
  }

  /// PF_OK if the method is worth running on the world as it is.
  pf_status refusal_of(const MethodTraits& method) const {
    if (method.edits != UnderEdits::kFollows)
      return method.edits == UnderEdits::kChecked && map.index_may_hold() ? PF_OK : PF_STALE_INDEX;
    if constexpr (Chooses<Kind>) {
      if (automatic_) return map.suits(method.method) ? PF_OK : PF_UNSUPPORTED_METHOD;
    }
    return can_run(method.method, map.features()) ? PF_OK : PF_UNSUPPORTED_METHOD;
  }

  template <class S>
  bool holds([[maybe_unused]] S& solver, [[maybe_unused]] pf_status outcome) {
    if constexpr (ChecksItsPath<S>) {
      if (outcome == PF_NO_PATH) return map.only_dearer();
      if (outcome == PF_OK && map.edited()) return checked_ = solver.path_holds();
    }
    return true;
  }

  pf_status begin_next_or(pf_status refusal) {
    if (!automatic_) return refusal;
    bool passed = false;
    for (const pf_method method : Kind::kAutomatic) {
      if (passed && is_fallback(method) && refusal_of(traits_of(method)) == PF_OK) {
        running_ = &traits_of(method);
        return begin_running(ends_[kForward], ends_[kBackward]);
      }
      passed |= method == running_->method;
    }
    return refusal;
  }

  typename Kind::Solvers solvers_;
  uint32_t families_ = 0;  ///< A bit for each solver that has its memory.
  Features baked_features_ = 0;
  pf_method named_ = PF_AUTO;
  pf_method first_automatic_ = PF_AUTO;

  // The search under way.
  const MethodTraits* running_ = &traits_of(PF_AUTO);
  bool automatic_ = false;
  bool checked_ = false;  ///< The path was traced to test it against the world.
  std::array<Place, 2> ends_{};
  uint64_t commit_count_ = 0;
  Cost cost_ = kNoCost;
};

}  // namespace pf::rt
