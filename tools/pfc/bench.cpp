#include <fmt/format.h>

#include "tools/analysis/queries.hpp"
#include "tools/draw/draw_map.hpp"
#include "tools/pfc/bench/runs.hpp"
#include "tools/pfc/commands.hpp"
#include "tools/pfc/output/guard.hpp"
#include "tools/pfc/shared/build_flags.hpp"

namespace pf::cli {
namespace {

// Without a limit, slow searches would take hours over every row of a large map.
constexpr double kSecondsAlone = 3;
constexpr double kSecondsInComparison = 1;
constexpr int32_t kPicturePixels = 512;

void print_json(const Measurement& one) {
  compiler::JsonWriter json;
  json.begin_object();
  json.key("method").text(pf_method_name(one.method));
  json.key("rows").integer(one.rows);
  json.key("distance_us").number(one.distance_us, 4);
  json.key("path_us").number(one.path_us, 4);
  if (one.steps_us) json.key("steps_us").number(*one.steps_us, 4);
  if (one.frame_us) json.key("frame_us").number(*one.frame_us, 4);
  if (one.edit_us) json.key("edit_us").number(*one.edit_us, 4);
  json.key("p99_us").number(one.p99_us, 4);
  json.key("expanded").number(one.expanded, 1);
  json.key("generated").number(one.generated, 1);
  json.key("cost_over_best").number(one.mean_cost_over_best, 6);
  json.key("worst_cost_over_best").number(one.worst_cost_over_best, 6);
  json.key("query_bytes").integer(one.query_bytes);
  json.end_object();
  fmt::print("{}\n", json.written());
}

void print_row(const Measurement& one, bool first) {
  if (first) {
    fmt::print("{:19}{:>6}{:>12}{:>12}{:>12}{:>11}{:>10}{:>10}{:>10}{:>8}{}\n", "method", "rows",
               "distance us", "path us", "steps us", "p99 us", "expanded", "generated", "cost/best",
               "worst", one.edit_us ? fmt::format("{:>12}", "edit us") : "");
  }
  fmt::print("{:19}{:>6}{:>12.3f}{:>12.3f}{:>12}{:>11.2f}{:>10.0f}{:>10.0f}{:>10.4f}{:>8.4f}{}\n",
             pf_method_name(one.method), one.rows, one.distance_us, one.path_us,
             one.steps_us ? fmt::format("{:.3f}", *one.steps_us) : "-", one.p99_us, one.expanded,
             one.generated, one.mean_cost_over_best, one.worst_cost_over_best,
             one.edit_us ? fmt::format("{:>12.3f}", *one.edit_us) : "");
}

// `alone` means that one artifact is timed, and a line is printed as each method finishes. Anything
// else is a comparison, which prints its tables at the end.
RunPlan read_plan(const Arguments& arguments, bool alone) {
  RunPlan plan{.methods = arguments.all("method")};
  if (arguments.has("seconds") || plan.methods.empty() || !alone)
    plan.seconds =
        arguments.real("seconds", 0.001, 1e6, alone ? kSecondsAlone : kSecondsInComparison);
  if (alone) {
    plan.report = [json = arguments.has("json"), first = true](const Measurement& one) mutable {
      json ? print_json(one) : print_row(one, std::exchange(first, false));
      std::fflush(stdout);
    };
    return plan;
  }
  std::vector<std::string> names;
  for (int method = PF_AUTO + 1; method < PF_METHOD_COUNT; ++method)
    names.emplace_back(pf_method_name(static_cast<Method>(method)));
  for (const std::string& name : plan.methods)
    parse_choice(name, "--method in a comparison", names);
  return plan;
}

MapResult bench_map(const std::string& file, const std::optional<std::string>& scen,
                    const Arguments& arguments, RunPlan plan, OutputGuard& guard,
                    Console& console) {
  Subject subject(file, arguments);
  guard.add_inputs(subject.files());
  const bool report = arguments.has("report");
  compiler::Scenario scenario = rows_to_time(subject, scen, read_seed(arguments));
  scenario.trips.resize(std::min<size_t>(scenario.trips.size(),
                                         arguments.integer("rows", 1, UINT32_MAX, UINT32_MAX)));

  MapResult result{subject.name()};
  const compiler::AgentMap map = subject.view();
  if (report || !plan.report)
    result.metrics = measure_metrics(*states_of(map), {read_seed(arguments)});
  if (report && (map.kind() != PF_GRAPH || !map.graph().coordinates.points.empty()))
    result.picture = draw_map(map, {subject.name(), {usual_layers(map)}, kPicturePixels});
  if (plan.report && arguments.has("json"))
    plan.frame_trips =
        random_trips(*states_of(map), kFrameCount * kFramePairs, read_seed(arguments));
  result.runs = run_methods(subject, scenario, plan, console);
  if (result.runs.empty())
    throw compiler::InputError(file, "none of the methods works on this map");
  return result;
}

void print_comparison(const Comparison& comparison, const Arguments& arguments, size_t csv_table) {
  if (arguments.has("csv")) return fmt::print("{}", csv_text(*comparison.tables()[csv_table]));
  if (arguments.has("json")) {
    compiler::JsonWriter json;
    json.begin_object();
    for (const compiler::Table* table : comparison.tables())
      write_json(*table, json.key(table->name));
    json.end_object();
    return fmt::print("{}\n", json.written());
  }
  std::vector<std::string> parts;
  for (const compiler::Table* table : comparison.tables()) {
    if (comparison.maps.rows.size() > 1 ? !table->rows.empty() : parts.size() < 2) {
      parts.push_back(fmt::format("== {} ==\n{}", table->name, plain_text(*table)));
    }
  }
  fmt::print("{}", fmt::join(parts, "\n"));
}

int run_bench(const Arguments& arguments) {
  const std::vector<std::string>& files = arguments.files("MAP", 1, SIZE_MAX);
  const std::vector<std::string> scens = arguments.all("scen");
  if (!scens.empty() && scens.size() != files.size())
    throw UsageError("give --scen once for each map, in their order, or not at all");
  if (arguments.has("csv") && arguments.has("json"))
    throw UsageError("give --csv or --json, not both");
  const std::optional<std::string> report = arguments.text("report");
  if (report && !report->ends_with(".html")) throw UsageError("--report must name an .html file");
  const size_t csv_table = arguments.choice("csv", {"maps", "runs", "methods", "correlations"});
  const bool alone = files.size() == 1 && is_artifact(files[0]) && !arguments.has("csv");
  const RunPlan plan = read_plan(arguments, alone);

  OutputGuard guard(arguments);
  guard.add_inputs(std::vector<std::filesystem::path>(scens.begin(), scens.end()));
  if (report) guard.check({*report});

  std::vector<MapResult> results;
  for (size_t index = 0; index < files.size(); ++index) {
    Console console;
    if (files.size() > 1)
      console.say(fmt::format("{} of {}: {}", index + 1, files.size(), printable(files[index])));
    results.push_back(bench_map(files[index],
                                scens.empty() ? std::nullopt : std::optional(scens[index]),
                                arguments, plan, guard, console));
  }
  const Comparison comparison(results);
  if (!alone) print_comparison(comparison, arguments, csv_table);
  if (report) guard.write({*report}, report_html(results, comparison));
  return 0;
}

}  // namespace

Command bench_command() {
  return {
      "bench", "Time the methods of an artifact, or compare them over maps",
      "SOURCE|ARTIFACT... [--scen FILE]... [--method M]... [OPTIONS]",
      Options{
          {"scen", "FILE", "a map's queries, as .scen or .p2p (default: make some of every length)",
           true},
          {"method", "M", "time this; with one artifact, on every row (default: each method)",
           true},
          {"rows", "N", "use only this many of the shuffled rows"},
          {"seconds", "S",
           "time slow methods on fewer rows, to take about this long (default 3, or 1 in a "
           "comparison)"},
          {"json", nullptr, "print one object a method, or one for a whole comparison"},
          {"csv", "TABLE", "print one of maps, runs, methods and correlations"},
          {"report", "FILE.html", "also write a page with the maps, tables and plots"},
          {"index", "LIST",
           "those to build for a source (default: all, but labels only if they fit the budget)"}} +
          force_flag() + seed_flag() + search_flags() +
          source_flags({"budget", "cluster-size", "levels", "trees", "roots"}),
      run_bench};
}

}  // namespace pf::cli
