#include <fmt/format.h>

#include "pf/compiler/error.hpp"
#include "tools/pfc/bench/measure.hpp"
#include "tools/pfc/commands.hpp"
#include "tools/pfc/shared/build_flags.hpp"

namespace pf::cli {
namespace {

// Without --method, slow searches would take hours over every row of a large map.
constexpr double kSecondsForEachMethod = 3;

void print_json(const Measurement& one) {
  const auto optional = [](const char* name, std::optional<double> value) {
    return value ? fmt::format(R"("{}":{:.4f},)", name, *value) : "";
  };
  fmt::print(
      R"({{"method":"{}","rows":{},"distance_us":{:.4f},"path_us":{:.4f},{}{}"p99_us":{:.4f},)"
      R"("expanded":{:.1f},"generated":{:.1f},"cost_over_best":{:.6f},"worst_cost_over_best":{:.6f},"query_bytes":{}}})"
      "\n",
      pf_method_name(one.method), one.rows, one.distance_us, one.path_us,
      optional("steps_us", one.steps_us), optional("edit_us", one.edit_us), one.p99_us,
      one.expanded, one.generated, one.mean_cost_over_best, one.worst_cost_over_best,
      one.query_bytes);
}

void print_row(const Measurement& one) {
  fmt::print("{:19}{:>6}{:>12.3f}{:>12.3f}{:>12}{:>11.2f}{:>10.0f}{:>10.0f}{:>10.4f}{:>8.4f}\n",
             pf_method_name(one.method), one.rows, one.distance_us, one.path_us,
             one.steps_us ? fmt::format("{:.3f}", *one.steps_us) : "-", one.p99_us, one.expanded,
             one.generated, one.mean_cost_over_best, one.worst_cost_over_best);
}

int run(const Arguments& arguments) {
  const Map map = open_artifact(arguments.file("ARTIFACT"));
  pf_query_options options = read_search_flags(arguments, map);
  std::vector<Method> methods;
  for (const std::string& name : arguments.all("method"))
    methods.push_back(choose_method(name, map, options.agent));
  const std::optional<double> seconds =
      methods.empty() ? std::optional(kSecondsForEachMethod) : std::nullopt;
  if (methods.empty()) methods = methods_of(map, options.agent);

  compiler::Scenario scenario = read_scenario_for(arguments.required("scen"), map);
  if (scenario.trips.empty())
    throw compiler::InputError(arguments.required("scen"), "there are no queries to time");
  shuffle_rows(scenario);
  if (arguments.has("rows"))
    scenario.trips.resize(
        std::min<size_t>(scenario.trips.size(), arguments.integer("rows", 1, UINT32_MAX, 0)));

  if (!arguments.has("json")) {
    fmt::print("{:19}{:>6}{:>12}{:>12}{:>12}{:>11}{:>10}{:>10}{:>10}{:>8}\n", "method", "rows",
               "distance us", "path us", "steps us", "p99 us", "expanded", "generated", "cost/best",
               "worst");
  }
  for (const Method method : methods) {
    options.method = method;
    (arguments.has("json") ? print_json : print_row)(measure(map, scenario, options, seconds));
    std::fflush(stdout);
  }
  return 0;
}

}  // namespace

Command bench_command() {
  return {"bench", "Time the methods of an artifact",
          "ARTIFACT --scen FILE [--method M]... [OPTIONS]",
          Options{{"scen", "FILE", "queries from a .scen or .p2p file"},
                  {"method", "M",
                   "time this on every row (default: each method, slow ones on fewer rows)", true},
                  {"rows", "N", "use only this many of the shuffled rows"},
                  {"json", nullptr, "print one object a method"}} +
              search_flags(),
          run};
}

}  // namespace pf::cli
