// The tables in which `pfc bench` compares methods over many maps. They follow section 7 of Lous,
// "The Influence of Graph Metrics on the Performance of Pathfinding Algorithms".
#pragma once

#include "tools/analysis/metrics.hpp"
#include "tools/draw/picture.hpp"
#include "tools/draw/table.hpp"
#include "tools/pfc/bench/measure.hpp"

namespace pf::cli {

/// One method on one map. Sizes are those after decompression.
struct Run {
  Measurement measured;
  uint64_t map_bytes = 0;
  uint64_t index_bytes = 0;
  std::optional<double> build_ms;  ///< Unknown for an artifact.
};

struct MapResult {
  std::string name;
  compiler::Metrics metrics;
  std::vector<Run> runs;
  std::optional<compiler::Picture> picture;
};

inline constexpr std::array kMetricNames{"states",    "longest_path", "average_degree",
                                         "dimension", "difficulty",   "highway_dimension"};

compiler::Table metrics_table(const std::vector<MapResult>& maps);

struct Comparison {
  compiler::Table maps;
  compiler::Table runs;               ///< For each map and method.
  compiler::Table runs_with_metrics;  ///< The same, with each map's metrics beside its runs.
  compiler::Table methods;            ///< Means over the maps.
  compiler::Table correlations;       ///< Of each metric with each cost of each method.

  explicit Comparison(const std::vector<MapResult>& results);
  std::array<const compiler::Table*, 4> tables() const {
    return {&maps, &runs, &methods, &correlations};
  }
};

/// An HTML page that needs no other file.
std::string report_html(const std::vector<MapResult>& results, const Comparison& comparison);

}  // namespace pf::cli
