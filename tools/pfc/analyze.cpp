#include <fmt/format.h>
#include <tbb/parallel_invoke.h>

#include "tools/analysis/forecast.hpp"
#include "tools/draw/json_writer.hpp"
#include "tools/pfc/bench/comparison.hpp"
#include "tools/pfc/commands.hpp"
#include "tools/pfc/shared/build_flags.hpp"
#include "tools/pfc/shared/subject.hpp"

namespace pf::cli {
namespace {

using compiler::Forecast;
using compiler::Table;

Table forecast_table(std::span<const Forecast> forecasts) {
  Table table{"methods", {"method", "index_bytes", "basis", "work", "work_unit", "cost_over_best"}};
  for (const Forecast& one : forecasts) {
    table.rows.push_back({pf_method_name(one.method), static_cast<double>(one.bytes),
                          one.index ? basis_name(one.basis) : "no index", one.work, one.work_unit,
                          one.cost_over_best});
  }
  return table;
}

int run_analyze(const Arguments& arguments) {
  const compiler::MetricOptions options{read_seed(arguments),
                                        arguments.integer("samples", 1, 10'000, 0)};
  const Subject subject(arguments.file("MAP"), arguments);
  const auto space = states_of(subject.view());
  Table metrics;
  std::vector<Forecast> forecasts;
  std::optional<compiler::ExactChoice> choice;
  tbb::parallel_invoke(
      [&] { choice = rehearse_auto(subject.view(), subject.options().budget_bytes); },
      [&] { metrics = metrics_table({{subject.name(), measure_metrics(*space, options)}}); },
      [&] {
        forecasts = forecast_methods(subject.view(), *space, subject.options(), options.seed);
      });
  const auto [indexes, reason] = recommend(forecasts, choice, subject.options().budget_bytes);
  if (arguments.has("json")) {
    compiler::JsonWriter json;
    json.begin_object();
    write_json(metrics, 0, json.key("metrics"));
    write_json(forecast_table(forecasts), json.key("methods"));
    json.key("index").text(indexes);
    json.key("reason").text(reason);
    json.end_object();
    fmt::print("{}\n", json.written());
  } else {
    fmt::print("{}\n{}\nRecommended: --index {}\n{}\n", plain_text(metrics),
               plain_text(forecast_table(forecasts)), indexes, reason);
  }
  return 0;
}

}  // namespace

Command analyze_command() {
  return {
      "analyze", "Measure a map, and recommend an index", "SOURCE|ARTIFACT [--json] [OPTIONS]",
      Options{
          {"json", nullptr, "print one JSON object"},
          {"samples", "N", "searches behind the metrics (default 1000, fewer on a large map)"}} +
          seed_flag() + agent_flag() + source_flags({"budget", "cluster-size", "levels", "trees"}),
      run_analyze};
}

}  // namespace pf::cli
