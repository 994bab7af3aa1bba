#include <fmt/compile.h>
#include <fmt/format.h>

#include <cmath>

#include "pf/compiler/error.hpp"
#include "tools/pfc/commands.hpp"
#include "tools/pfc/shared/artifact.hpp"
#include "tools/pfc/shared/build_flags.hpp"

namespace pf::cli {
namespace {

void append_point(fmt::memory_buffer& out, Cell cell) {
  fmt::format_to(fmt::appender(out), FMT_COMPILE("{},{}"), cell.x, cell.y);
}
void append_point(fmt::memory_buffer& out, Node node) {
  fmt::format_to(fmt::appender(out), FMT_COMPILE("{}"), node);
}

template <class Point>
void print_answer(bool json, Status status, double cost, std::span<const Point> points) {
  fmt::memory_buffer out;
  const auto put = [&](std::string_view text) { out.append(text); };
  const bool brackets = json && !std::is_same_v<Point, Node>;
  fmt::format_to(fmt::appender(out), fmt::runtime(json ? R"({{"status":"{}")" : "{}"),
                 pf_status_name(status));
  if (!points.empty()) {
    fmt::format_to(fmt::appender(out),
                   fmt::runtime(json ? R"(,"cost":{},"path":[)" : ", cost {}: "),
                   std::round(cost * 1e6) / 1e6);
    for (const Point& point : points) {
      if (&point != points.data()) put(json ? "," : " ");
      if (brackets) put("[");
      append_point(out, point);
      if (brackets) put("]");
    }
    if (json) put("]");
  }
  put(json ? "}\n" : "\n");
  fmt::print("{}", std::string_view(out.data(), out.size()));
}

int run(const Arguments& arguments) {
  const Map map = open_artifact(arguments.file("ARTIFACT"));
  pf_query_options options = read_search_flags(arguments, map);
  options.method = choose_method(arguments.text("method").value_or("auto"), map, options.agent);
  Query query;
  require_ok(query.create(map, options));
  const uint32_t flags =
      (arguments.has("steps") ? PF_STEPS : 0) | (arguments.has("smooth") ? PF_SMOOTH : 0);
  const compiler::Scenario scenario = read_scenario_for(arguments.required("scen"), map);
  return with_point_type(map, [&]<class Point>(Point) {
    std::vector<Point> points(1 << 20);
    for (const auto& [start, goal] : scenario.trips) {
      Path path;
      const Status status =
          query.path(point_at<Point>(start), point_at<Point>(goal), points, path, flags);
      print_answer<Point>(true, status, path.cost, std::span(points).first(path.count));
    }
    return 0;
  });
}

}  // namespace

Command query_command() {
  return {"query", "Find paths", "ARTIFACT (--from X,Y --to X,Y | --scen FILE) [OPTIONS]",
          Options{{"scen", "FILE", "queries from a .scen or .p2p file"},
                  {"method", "M", "default auto"},
                  {"steps", nullptr, "every cell"},
                  {"smooth", nullptr, "drop waypoints"},
                  {"json", nullptr, "one object a line"}} +
              search_flags(),
          run};
}

}  // namespace pf::cli
