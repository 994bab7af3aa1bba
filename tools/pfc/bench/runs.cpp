#include "tools/pfc/bench/runs.hpp"

#include <fmt/format.h>

#include <numbers>

#include "tools/analysis/exact_forecast.hpp"
#include "tools/analysis/queries.hpp"

namespace pf::cli {
namespace {

using compiler::Index;
using schema::SectionKind;

uint64_t section_bytes(const compiler::AgentMap& map, std::initializer_list<SectionKind> kinds) {
  uint64_t bytes = 0;
  for (const SectionKind kind : kinds)
    bytes += rt::view_of(map.map.get()).container->section(map.agent, kind).bytes.size();
  return bytes;
}

uint64_t index_bytes(const compiler::AgentMap& map, std::optional<Index> index) {
  if (index == Index::kLabels)
    return section_bytes(map, {SectionKind::Labels, SectionKind::Connector});
  if (index == Index::kHierarchy)
    return section_bytes(map, {SectionKind::Ch, SectionKind::Connector});
  if (const auto meshes = rt::view_of(map.map.get()).meshes;
      index == Index::kHpa && !meshes.empty()) {
    // A run with edits has planned on its world's clusters, and not the map's.
    const rt::MeshClusters* clusters = meshes[map.agent].clusters.if_built();
    return clusters != nullptr ? clusters->tree().bytes() : 0;
  }
  if (index == Index::kHpa) return map.clusters().tree().bytes();
  return index == Index::kTrees ? section_bytes(map, {SectionKind::Trees}) : 0;
}

Run run_method(const Subject& subject, Method method, const compiler::Scenario& scenario,
               const RunPlan& plan, Console& console) {
  pf_query_options options = subject.search();
  options.method = method;
  const std::optional<Index> index = index_for(pf_method_name(method));
  Run run{measure(subject.map(), scenario, options, plan.seconds, plan.frame_trips),
          section_bytes(subject.view(), {SectionKind::Grid, SectionKind::Graph, SectionKind::Mesh}),
          index_bytes(subject.view(), index), index ? subject.build_ms() : std::nullopt};
  if (plan.report) plan.report(run.measured);
  if (run.measured.refused > 0) {
    console.say(fmt::format("{} refused {} of {} rows, since edits had made its index stale",
                            pf_method_name(method), run.measured.refused, run.measured.rows));
  }
  return run;
}

// An empty optional stands for the online searches. It sorts first, which suits a source, since
// that starts with no index.
std::set<std::optional<Index>> indexes_to_build(const Subject& subject, const RunPlan& plan,
                                                Console& console) {
  std::set<std::optional<Index>> indexes{std::nullopt};
  const compiler::BuildOptions& options = subject.options();
  for (const std::string& method : plan.methods) indexes.insert(index_for(method));
  if (options.indexes) indexes.insert(options.indexes->begin(), options.indexes->end());
  if (options.indexes || !plan.methods.empty()) return indexes;

  indexes.insert({Index::kHierarchy, Index::kHpa, Index::kTrees});
  const auto forecast = forecast_exact_indexes(subject.view(), options.budget_bytes, 1);
  if (forecast.labels_given_up ||
      forecast.costs.label_bytes > static_cast<double>(options.budget_bytes)) {
    console.say(printable(subject.name()) + ": left out labels, which would not fit --budget");
  } else {
    indexes.insert(Index::kLabels);
  }
  return indexes;
}

bool is_planned(Method method, const RunPlan& plan) {
  return plan.methods.empty() || std::ranges::count(plan.methods, pf_method_name(method)) > 0;
}

std::vector<Run> run_on_source(Subject& subject, const compiler::Scenario& scenario,
                               const RunPlan& plan, Console& console) {
  std::vector<Run> runs;
  for (const std::optional<Index> index : indexes_to_build(subject, plan, console)) {
    try {
      if (index) subject.compile_with({*index});
    } catch (const compiler::Error& error) {
      if (subject.options().indexes || !plan.methods.empty()) console.say(printable(error.what()));
      continue;
    }
    for (const Method method : methods_of(subject.map(), subject.search().agent)) {
      if (index_for(pf_method_name(method)) == index && is_planned(method, plan))
        runs.push_back(run_method(subject, method, scenario, plan, console));
    }
  }
  std::ranges::sort(runs, {}, [](const Run& run) { return run.measured.method; });
  return runs;
}

}  // namespace

compiler::Scenario rows_to_time(const Subject& subject, const std::optional<std::string>& file,
                                uint32_t seed) {
  if (file) {
    compiler::Scenario scenario = read_scenario_for(*file, subject.map());
    if (scenario.trips.empty()) throw compiler::InputError(*file, "there are no queries to time");
    shuffle_rows(scenario);
    return scenario;
  }
  const auto trips = queries_by_length(*states_of(subject.view()), {.seed = seed});
  if (trips.empty())
    throw compiler::InputError(subject.name(), "no two places on the map are joined");
  // Slow methods are timed on only the first few rows. Stepping through the rows by the golden
  // ratio spreads any first few over all path lengths.
  std::vector<bool> taken(trips.size());
  compiler::Scenario scenario;
  for (double place = 0.5; scenario.trips.size() < trips.size(); place += std::numbers::phi) {
    const auto row = static_cast<size_t>(std::fmod(place, 1) * static_cast<double>(trips.size()));
    if (!taken[row]) scenario.trips.push_back(trips[row].trip);
    taken[row] = true;
  }
  return scenario;
}

std::vector<Run> run_methods(Subject& subject, const compiler::Scenario& scenario,
                             const RunPlan& plan, Console& console) {
  if (subject.has_source()) return run_on_source(subject, scenario, plan, console);
  std::vector<Method> methods;
  if (plan.report) {
    for (const std::string& name : plan.methods)
      methods.push_back(choose_method(name, subject.map(), subject.search().agent));
  }
  if (methods.empty()) {
    methods = methods_of(subject.map(), subject.search().agent);
    std::erase_if(methods, [&](Method method) { return !is_planned(method, plan); });
  }
  std::vector<Run> runs;
  runs.reserve(methods.size());
  for (const Method method : methods)
    runs.push_back(run_method(subject, method, scenario, plan, console));
  return runs;
}

}  // namespace pf::cli
