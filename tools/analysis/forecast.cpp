#include "tools/analysis/forecast.hpp"

#include <fmt/format.h>
#include <tbb/parallel_invoke.h>

#include "compiler/base/byte_size.hpp"
#include "compiler/base/node_heap.hpp"
#include "compiler/base/point_at.hpp"
#include "compiler/driver/online_work.hpp"
#include "compiler/emit/write_hpa.hpp"
#include "compiler/emit/write_trees.hpp"
#include "pf/compiler/error.hpp"
#include "runtime/grid/grid_kind.hpp"
#include "runtime/query/path_request.hpp"
#include "tools/analysis/exact_forecast.hpp"
#include "tools/analysis/queries.hpp"
#include "tools/analysis/solver.hpp"

namespace pf::compiler {
namespace {

using Basis = Forecast::Basis;

constexpr size_t kSampledTrips = 48;
constexpr const char* kNodes = "nodes expanded";

struct Sample {
  std::vector<Trip> trips;
  std::vector<double> best;  ///< Zero where there is no path.
};

Forecast forecast_online(const AgentMap& map, Method method, Sample& sample) {
  Solver solver(map, {.method = method});
  double work = 0;
  sample.best.clear();
  for (const Trip& trip : sample.trips) {
    sample.best.push_back(solver.solve(trip) == PF_OK ? solver.route().cost : 0);
    work +=
        static_cast<double>(solver.report().expanded) / static_cast<double>(sample.trips.size());
  }
  return {.method = method, .work = work, .work_unit = kNodes};
}

Forecast forecast_hpa(const rt::BakedGrid& grid, const BuildOptions& options,
                      const Sample& sample) {
  rt::GridAgent agent;
  agent.grid = grid;
  agent.clusters.options = hpa_options(options);
  const auto request = std::make_unique<rt::PathRequest<rt::GridKind>>();
  request->map().bind(agent);
  request->search.use(PF_HPA);
  require_memory(request->search.allocate({.methods = {PF_HPA}}));
  double work = 0;
  double cost = 0;
  double best = 0;
  for (size_t row = 0; row < sample.trips.size(); ++row) {
    const Trip& trip = sample.trips[row];
    double found = 0;
    if (request->find_distance(point_at<Cell>(trip.start), point_at<Cell>(trip.goal), found) !=
        PF_OK)
      continue;
    work +=
        static_cast<double>(request->report().expanded) / static_cast<double>(sample.trips.size());
    cost += found;
    best += sample.best[row];
  }
  return {PF_HPA,
          Index::kHpa,
          request->map().clusters()->tree().bytes(),
          Basis::kBuilt,
          work,
          "entrances and blocks",
          best > 0 ? cost / best : 1};
}

// A cache's trees are all about the same size, so only one is built.
Forecast forecast_trees(const AgentMap& map, const BuildOptions& options) {
  const TreeOptions one{.tree_count = 1};
  TreeCache cache = map.kind() == PF_GRID ? build_trees(map.grid(), one)
                                          : build_trees(graph_of(map.graph().view), one);
  const uint64_t shared = std::span(cache.cells_before).size_bytes();
  const uint64_t each = write_trees(cache).bytes.size() - shared;
  return {PF_TREES,        Index::kTrees,      shared + each * options.tree_count,
          Basis::kSampled, options.tree_count, "trees read",
          std::nullopt};
}

std::vector<Forecast> forecast_exact(const AgentMap& map, uint64_t budget_bytes, uint64_t seed) {
  const auto [costs, extrapolated, given_up] = forecast_exact_indexes(map, budget_bytes, seed);
  Forecast labels{PF_LABELS,
                  Index::kLabels,
                  static_cast<uint64_t>(costs.label_bytes),
                  map.kind() == PF_MESH ? Basis::kBuilt : Basis::kSampled,
                  costs.label_work,
                  "label entries"};
  Forecast hierarchy{PF_CH,         Index::kHierarchy, static_cast<uint64_t>(costs.ch_bytes),
                     Basis::kBuilt, costs.ch_work,     kNodes};
  if (extrapolated) labels.basis = hierarchy.basis = Basis::kExtrapolated;
  if (given_up) {
    labels.basis = Basis::kOverBudget;
    labels.work.reset();
  }
  return {labels, hierarchy};
}

std::vector<Forecast> forecast_others(const AgentMap& map, const StateSpace& space,
                                      const BuildOptions& options, uint64_t seed) {
  Sample sample{random_trips(space, kSampledTrips, seed)};
  std::vector<Forecast> forecasts;
  for (const Method method : {PF_POLYANYA, PF_JPS, PF_BLOCK_ASTAR, PF_ASTAR}) {
    if (map.supports(method)) forecasts.push_back(forecast_online(map, method, sample));
  }
  const bool stepped = map.kind() == PF_GRID && map.grid().moves != rt::Moves::kAnyAngle;
  if (stepped ? map.grid().links.empty() && !map.directed()
              : map.kind() == PF_GRAPH && !map.directed())
    forecasts.insert(forecasts.begin(), forecast_trees(map, options));
  if (stepped)
    forecasts.insert(forecasts.begin(), forecast_hpa(map.grid_agent().grid, options, sample));
  return forecasts;
}

const Forecast* find_index(std::span<const Forecast> forecasts, Index index) {
  const auto found = std::ranges::find(forecasts, std::optional(index), &Forecast::index);
  return found != forecasts.end() ? &*found : nullptr;
}

bool fits(const Forecast* forecast, uint64_t bytes) {
  return forecast != nullptr && forecast->basis != Basis::kOverBudget && forecast->bytes <= bytes;
}

std::string size_of(const Forecast& forecast) {
  const char* bound = forecast.basis == Basis::kOverBudget ? "over "
                      : forecast.basis == Basis::kBuilt    ? ""
                                                           : "about ";
  return bound + byte_size(forecast.bytes);
}

}  // namespace

const char* basis_name(Basis basis) {
  return std::array{"built", "sampled", "extrapolated", "over budget"}[static_cast<size_t>(basis)];
}

std::vector<Forecast> forecast_methods(const AgentMap& map, const StateSpace& space,
                                       const BuildOptions& options, uint64_t seed) {
  std::vector<Forecast> forecasts;
  std::vector<Forecast> others;
  tbb::parallel_invoke([&] { forecasts = forecast_exact(map, options.budget_bytes, seed); },
                       [&] { others = forecast_others(map, space, options, seed); });
  forecasts.insert(forecasts.end(), others.begin(), others.end());
  return forecasts;
}

std::optional<ExactChoice> rehearse_auto(const AgentMap& map, uint64_t budget_bytes) {
  if (map.kind() == PF_MESH && map.mesh_agent().mesh.areas.weighted) return std::nullopt;
  BuildOptions options{.budget_bytes = budget_bytes};
  if (map.kind() == PF_GRID) options.moves = static_cast<pf_moves>(map.grid().moves);
  const AgentOptions agent;
  AgentBuild build(options, agent, budget_bytes);
  build.rehearse(online_work(map.map, map.agent));
  if (map.kind() == PF_GRID) return add_exact_indexes(map.grid(), build);
  if (map.kind() == PF_GRAPH) return add_exact_indexes(graph_of(map.graph().view), build);
  return add_exact_indexes(map.mesh(), build);
}

Recommendation recommend(std::span<const Forecast> forecasts,
                         const std::optional<ExactChoice>& choice, uint64_t budget_bytes) {
  if (!choice) return {"hpa", "Neither labels nor the hierarchy can serve areas that have costs."};
  const Forecast& labels = *find_index(forecasts, Index::kLabels);
  const Forecast& hierarchy = *find_index(forecasts, Index::kHierarchy);
  const Forecast* hpa = find_index(forecasts, Index::kHpa);
  const Forecast* exact = choice->index ? find_index(forecasts, *choice->index) : nullptr;
  const std::string budget = byte_size(budget_bytes);
  const auto why_not = [&](const char* name, const Forecast& forecast) {
    return choice->not_repaid.contains(*forecast.index)
               ? fmt::format("{} would gain too little over online search for the time to build.",
                             name)
               : fmt::format("{} would take {}, and the budget is {}.", name, size_of(forecast),
                             budget);
  };
  std::string reason;
  if (exact == &labels) {
    reason = fmt::format("Labels are exact and the fastest, and at {} they fit the budget of {}.",
                         size_of(labels), budget);
  } else if (exact == &hierarchy) {
    reason =
        fmt::format("{} The hierarchy takes {}, is exact, and expands about {:.0f} nodes a query.",
                    why_not("Labels", labels), size_of(hierarchy), *hierarchy.work);
  } else {
    reason = why_not("Labels", labels) + " " + why_not("The hierarchy", hierarchy);
  }

  const std::string first = exact != nullptr ? index_name(*exact->index) : "";
  if (!fits(hpa, budget_bytes - std::min(exact != nullptr ? exact->bytes : 0, budget_bytes))) {
    if (exact != nullptr) return {first, reason};
    return {"none", reason + " Online search needs no index, and is exact."};
  }
  reason += fmt::format(
      " HPA* {} {}, expands about {:.0f} entrances a query, and gives paths {:.1f}% above the "
      "best.",
      exact != nullptr ? "adds" : "takes", size_of(*hpa), *hpa->work,
      std::max(*hpa->cost_over_best - 1, 0.0) * 100);
  if (exact == nullptr) return {"hpa", reason};
  return {first + ",hpa", reason + " Leave it out if the map never changes in play."};
}

}  // namespace pf::compiler
