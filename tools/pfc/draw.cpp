#include <fmt/format.h>

#include "compiler/import/source_files.hpp"
#include "tools/draw/draw_map.hpp"
#include "tools/pfc/commands.hpp"
#include "tools/pfc/output/guard.hpp"
#include "tools/pfc/shared/build_flags.hpp"
#include "tools/pfc/shared/subject.hpp"

namespace pf::cli {
namespace {

using compiler::Layer;
using View = std::set<Layer>;

constexpr size_t kMostViews = 16;
constexpr uint32_t kMostSide = 16384;

std::vector<View> read_views(const Arguments& arguments) {
  std::vector<View> views;
  for (const std::string& list : arguments.all("show")) {
    View& view = views.emplace_back();
    for (const std::string& name : split(list, ','))
      view.insert(static_cast<Layer>(parse_choice(name, "--show", compiler::layer_names())));
  }
  if (views.size() > kMostViews)
    throw UsageError(fmt::format("a picture holds at most {} panels", kMostViews));
  return views;
}

bool shows(const std::vector<View>& views, Layer layer) {
  return std::ranges::any_of(views, [&](const View& view) { return view.contains(layer); });
}

std::set<compiler::Index> indexes_for(const std::vector<View>& views, const std::string& method) {
  std::set<compiler::Index> indexes;
  if (shows(views, Layer::kLabels)) indexes.insert(compiler::Index::kLabels);
  if (shows(views, Layer::kRank)) indexes.insert(compiler::Index::kHierarchy);
  if (shows(views, Layer::kHpa)) indexes.insert(compiler::Index::kHpa);
  if (const auto index = index_for(method)) indexes.insert(*index);
  return indexes;
}

std::optional<pf_position> read_point(const Arguments& arguments, const std::string& name,
                                      pf_map_kind kind) {
  if (!arguments.has(name)) return std::nullopt;
  return parse_position(*arguments.text(name), "--" + name, kind == PF_GRAPH ? 1 : 2,
                        std::array<size_t, 3>{2, 1, 3}[kind]);
}

int run_draw(const Arguments& arguments) {
  const std::filesystem::path output = arguments.required("output");
  const std::string format = compiler::lower_extension(output);
  if (format != ".png" && format != ".svg") throw UsageError("-o must name a .png or .svg file");
  compiler::DrawOptions options{.views = read_views(arguments)};
  options.columns = arguments.integer("columns", 1, kMostViews, options.columns);
  // If the visited nodes are shown, the path comes from A* too, so that the two layers agree.
  const std::string method =
      arguments.text("method").value_or(shows(options.views, Layer::kVisited) ? "astar" : "auto");

  Subject subject(arguments.file("MAP"), arguments);
  OutputGuard guard(arguments);
  guard.add_inputs(subject.files());
  if (const auto indexes = indexes_for(options.views, method); !indexes.empty())
    subject.compile_with(indexes);
  const compiler::AgentMap map = subject.view();
  options.title = subject.name();
  options.from = read_point(arguments, "from", map.kind());
  options.to = read_point(arguments, "to", map.kind());
  options.search = subject.search();
  options.search.method = arguments.has("method") || map.supports(PF_ASTAR)
                              ? choose_method(method, subject.map(), map.agent)
                              : PF_AUTO;
  if (options.views.empty()) {
    options.views = {usual_layers(map)};
    if (options.from || options.to)
      options.views[0].insert(options.from ? Layer::kPath : Layer::kFlow);
  }

  if (arguments.choice("floors", {"apart", "stacked"}) == 0 && map.kind() == PF_MESH) {
    options.floors = {map.mesh(), static_cast<uint32_t>(kMostViews / options.views.size())};
  }
  const bool has_several = options.views.size() * options.floors.count > 1;
  options.side = static_cast<int32_t>(
      arguments.integer("size", 16, kMostSide, has_several ? 512 : options.side));

  const compiler::Picture picture = draw_map(map, options);
  if (format == ".png") {
    guard.write({output}, png_bytes(rasterize(picture)));
  } else {
    guard.write({output}, svg_text(picture));
  }
  return 0;
}

}  // namespace

Command draw_command() {
  return {
      "draw", "Draw a map, a search or an index",
      "SOURCE|ARTIFACT -o OUT.png|OUT.svg [--show LAYERS]... [OPTIONS]",
      Options{{"output,o", "FILE", "its extension picks the format"},
              {"show", "LAYERS",
               "a panel with a comma list of map, terrain, islands, mesh, corners, rank, labels, "
               "hpa, flow, visited and path",
               true},
              {"from", "X,Y", "the start, for path and visited; on a graph, a node"},
              {"to", "X,Y", "the goal, for those and flow"},
              {"method", "M", "for path and visited (default: auto, or astar with visited)"},
              {"size", "PIXELS",
               "the most on a panel's longer side (default 1024, or 512 for several)"},
              {"floors", "apart|stacked",
               "a mesh's overlapping floors: a panel each, or as seen from above (default apart)"},
              {"columns", "N", "panels in a row (default 3)"}} +
          force_flag() + search_flags() +
          source_flags({"cluster-size", "levels", "trees", "roots"}),
      run_draw};
}

}  // namespace pf::cli
