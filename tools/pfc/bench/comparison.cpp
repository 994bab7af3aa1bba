#include "tools/pfc/bench/comparison.hpp"

#include "tools/analysis/statistics.hpp"

namespace pf::cli {
namespace {

using compiler::Table;
using Number = std::optional<double>;
using Row = std::vector<Table::Value>;

constexpr std::array kCostNames{"path_us", "query_bytes", "space", "build_ms"};

Number count(size_t value) { return static_cast<double>(value); }

template <class Items, class More>
void append(Items& items, const More& more) {
  items.insert(items.end(), more.begin(), more.end());
}

Row metric_values(const compiler::Metrics& metrics) {
  return {count(metrics.states), metrics.longest_path, metrics.average_degree,
          metrics.dimension,     metrics.difficulty,   count(metrics.highway_dimension)};
}

Table runs_table(const std::vector<MapResult>& results) {
  Table table{"runs",
              {"map", "method", "rows", "distance_us", "path_us", "speedup", "expanded",
               "cost_over_best", "query_bytes", "index_bytes", "space", "build_ms"}};
  bool edited = false;
  for (const MapResult& map : results) {
    Number dijkstra_us;
    for (const Run& run : map.runs) {
      if (run.measured.method == PF_DIJKSTRA) dijkstra_us = run.measured.path_us;
    }
    for (const auto& [one, map_bytes, index_bytes, build_ms] : map.runs) {
      table.rows.push_back(
          {map.name, pf_method_name(one.method), count(one.rows), one.distance_us, one.path_us,
           dijkstra_us ? Number(*dijkstra_us / one.path_us) : Number(), one.expanded,
           one.mean_cost_over_best, count(one.query_bytes), count(index_bytes),
           *count(map_bytes + index_bytes) / *count(map_bytes), build_ms, one.edit_us});
      edited |= one.edit_us.has_value();
    }
  }
  if (edited) table.columns.emplace_back("edit_us");
  for (Row& row : table.rows) row.resize(table.columns.size());
  return table;
}

Table with_metrics(Table table, const std::vector<MapResult>& results) {
  append(table.columns, kMetricNames);
  auto row = table.rows.begin();
  for (const MapResult& map : results) {
    for (size_t run = 0; run < map.runs.size(); ++run) append(*row++, metric_values(map.metrics));
  }
  return table;
}

// A method's speed-up over Dijkstra. As in the thesis, it is the ratio of their mean times, over
// the maps where both ran.
Number mean_speedup(const Table& runs) {
  const std::vector<Number> times = runs.numbers("path_us");
  const std::vector<Number> speedups = runs.numbers("speedup");
  double own = 0;
  double dijkstra = 0;
  for (size_t row = 0; row < times.size(); ++row) {
    own += speedups[row] ? *times[row] : 0;
    dijkstra += *times[row] * speedups[row].value_or(0);
  }
  return own > 0 ? Number(dijkstra / own) : std::nullopt;
}

}  // namespace

Table metrics_table(const std::vector<MapResult>& maps) {
  Table table{"maps", {"map"}};
  append(table.columns, kMetricNames);
  table.columns.emplace_back("samples");
  for (const MapResult& map : maps) {
    Row& row = table.rows.emplace_back(Row{map.name});
    append(row, metric_values(map.metrics));
    row.emplace_back(count(map.metrics.roots));
  }
  return table;
}

Comparison::Comparison(const std::vector<MapResult>& results)
    : maps(metrics_table(results)),
      runs(runs_table(results)),
      runs_with_metrics(with_metrics(runs, results)),
      methods{"methods", {"method", "maps", "speedup"}},
      correlations{"correlations", {"method", "cost"}} {
  append(methods.columns, kCostNames);
  append(correlations.columns, kMetricNames);
  for (int method = 0; method < PF_METHOD_COUNT; ++method) {
    const char* name = pf_method_name(static_cast<Method>(method));
    const Table own = runs_with_metrics.where("method", name);
    if (own.rows.empty()) continue;
    Row& means = methods.rows.emplace_back(Row{name, count(own.rows.size()), mean_speedup(own)});
    for (const char* cost : kCostNames) {
      means.emplace_back(compiler::mean_of(own.numbers(cost)));
      std::vector<Number> coefficients;
      coefficients.reserve(kMetricNames.size());
      for (const char* metric : kMetricNames)
        coefficients.push_back(compiler::correlation(own.numbers(metric), own.numbers(cost)));
      if (compiler::mean_of(coefficients))
        append(correlations.rows.emplace_back(Row{name, cost}), coefficients);
    }
  }
}

}  // namespace pf::cli
