#include <fmt/format.h>

#include "tools/draw/chart.hpp"
#include "tools/draw/text.hpp"
#include "tools/pfc/bench/comparison.hpp"

namespace pf::cli {
namespace {

using compiler::Table;

// The content security policy keeps the page from running or fetching anything.
constexpr std::string_view kHead = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>pfc bench</title>
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #22262e; background: #fff;
       max-width: 1160px; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 2em; border-bottom: 1px solid #c3c7cf; overflow-wrap: anywhere }
p { max-width: 50em }
table { display: block; overflow-x: auto; border-collapse: collapse; margin: 1em 0 }
th, td { padding: .15em .6em; text-align: right; white-space: nowrap;
         font-variant-numeric: tabular-nums }
.text { text-align: left }
section tr > :first-child { display: none }
tr:nth-child(even) { background: #f4f2ec }
svg { max-width: 100%; height: auto; vertical-align: top; margin: .5em 1.5em .5em 0 }
</style>
<h1>Pathfinding methods compared</h1>
<p>Times are means in microseconds, on one thread. <b>Speedup</b> is over Dijkstra's search.
<b>Query bytes</b> is the working memory of one query object. <b>Space</b> is the map with the
method's index, over the map alone. Slow methods are timed on fewer rows.</p>
)";

std::string cost_charts(const Table& table, std::initializer_list<const char*> costs) {
  std::string html;
  for (const char* cost : costs) {
    if (std::ranges::any_of(table.numbers(cost), [](std::optional<double> one) { return one > 0; }))
      html += svg_text(bar_chart(table, "method", cost));
  }
  return html;
}

std::string overview(const Comparison& comparison) {
  std::string html =
      "<h2>Means over the maps</h2>\n" + html_text(comparison.methods) +
      cost_charts(comparison.methods, {"path_us", "query_bytes", "space", "build_ms"}) +
      "<h2>Time by each metric</h2>\n" + html_text(comparison.maps);
  for (const char* metric : kMetricNames)
    html += svg_text(scatter_chart(comparison.runs_with_metrics, "method", metric, "path_us"));
  if (comparison.correlations.rows.empty()) return html;
  return html +
         "<h2>Correlations</h2>\n<p>Pearson's coefficient between each metric and each cost, over "
         "the maps.</p>\n" +
         html_text(comparison.correlations);
}

std::string map_section(const MapResult& result) {
  const Comparison own({result});
  return fmt::format("<section>\n<h2>{}</h2>\n", compiler::markup_text(result.name)) +
         html_text(own.maps) + html_text(own.runs) +
         (result.picture ? svg_text(*result.picture) : "") +
         cost_charts(own.runs, {"path_us", "index_bytes", "query_bytes"}) + "</section>\n";
}

}  // namespace

std::string report_html(const std::vector<MapResult>& results, const Comparison& comparison) {
  std::string html(kHead);
  if (results.size() > 1) html += overview(comparison);
  for (const MapResult& result : results) html += map_section(result);
  return html + "</html>\n";
}

}  // namespace pf::cli
