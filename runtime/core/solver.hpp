// A solver is one family of methods on one kind of map. A request chooses it once, and from then on
// calls only what is declared here.
#pragma once

#include <concepts>
#include <limits>
#include <span>

#include "runtime/core/hub_cost.hpp"
#include "runtime/core/methods.hpp"

namespace pf::rt {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
/// A work budget that runs a search to its end.
inline constexpr uint64_t kWholeSearch = UINT64_MAX;

/// What a query object was created for.
struct QueryOptions {
  pf_allocator allocator{};
  MethodSet methods;  ///< Those that the caller may name.
  uint32_t node_capacity = 0;
  uint32_t jump_limit = 16;
  double weight = 1;
};

/// How much a search did.
struct Effort {
  uint64_t expanded = 0;
  uint64_t generated = 0;

  template <class Search>
  static Effort of(const Search& search) {
    return {search.expanded(), search.generated()};
  }
};

/// One search, as a solver is asked for it.
template <class Place>
struct Task {
  const MethodTraits& method;
  double weight;  ///< Of the heuristic; 1 for an exact search.
  const Place& start;
  const Place& goal;
  /// Another method takes over if this gives PF_STALE_INDEX or PF_OUT_OF_NODES.
  bool tentative;
  bool automatic = false;  ///< PF_AUTO chose the method.
};

/// `Context` is what a query's solvers share: the map as it is now, and the path being built.
template <class S, class Context>
concept Solver = requires(S solver, Context& context, const Task<typename Context::Place>& task,
                          uint64_t work_budget, size_t wanted_points) {
  { S::kFamily } -> std::convertible_to<Family>;
  // The context outlives the solver.
  { solver.allocate(context) } -> std::same_as<bool>;
  // The ends are open, and not known to be cut off from each other.
  solver.begin(task);
  // PF_IN_PROGRESS, PF_OK once `cost` is known, or why there is no path.
  { solver.advance(work_budget) } -> std::same_as<pf_status>;
  { solver.cost() } -> std::same_as<Cost>;
  // Puts the path, or at least its first `wanted_points`, in the context.
  { solver.trace(wanted_points) } -> std::same_as<pf_status>;
  { solver.effort() } -> std::same_as<Effort>;
};

/// A solver whose answer can be tested against a world's edits.
template <class S>
concept ChecksItsPath = requires(S solver) {
  // After `advance` gave PF_OK: whether the path is still a best one. If so it has been traced.
  { solver.path_holds() } -> std::same_as<bool>;
};

/// A solver whose search may outlast a commit.
template <class S>
concept CarriesOn = requires(S solver, uint64_t commit_count) {
  // Whether it can go on, or trace what it found, after the commits since this many.
  { solver.carry_on(commit_count) } -> std::same_as<bool>;
};

/// A solver that searches for the cheapest place of the context's area.
template <class S, class Place>
concept SeeksAreas = requires(S solver, const Place& start, bool or_closest) {
  solver.begin_area(start, or_closest);
};

/// A solver that settles the start of its path before the rest.
template <class S>
concept SettlesPrefix = requires(const S solver) {
  { solver.has_prefix() } -> std::same_as<bool>;
};

/// A solver that can do a search in stages before its turn, so that a batch can overlap the cache
/// misses of several. A `Work` holds the ends of one search, and what its stages have found.
template <class S, class Place>
concept WorksAhead = requires(S solver, size_t count, size_t stage, typename S::Work work) {
  { work.ends } -> std::same_as<std::array<Place, 2>&>;
  { S::kStages } -> std::convertible_to<size_t>;
  // How many of the stages a search needs if its path is not wanted.
  { S::kCostStages } -> std::convertible_to<size_t>;
  // Before a batch of this many searches.
  solver.expect_batch(count);
  // Called for each stage in order, between searches. The ends are open, but may be cut off.
  solver.work_ahead(stage, work);
  // Lets searches between the same ends use finished work, until the next call. It may be null.
  solver.take_up(&work);
};

/// A solver in which every best path that is not straight passes a hub of both its ends.
template <class S, class Place>
concept ListsHubs = requires(S solver, Side side, const Place& place) {
  { solver.hub_count() } -> std::same_as<size_t>;
  // Valid until the next call.
  { solver.hubs(side, place) } -> std::same_as<std::span<const HubCost>>;
};

}  // namespace pf::rt
