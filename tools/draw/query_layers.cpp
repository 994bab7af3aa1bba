#include <fmt/format.h>

#include "compiler/base/node_heap.hpp"
#include "runtime/core/methods.hpp"
#include "runtime/graph/graph_search.hpp"
#include "runtime/grid/search/grid_search.hpp"
#include "runtime/mesh/locate.hpp"
#include "tools/analysis/solver.hpp"
#include "tools/draw/layers.hpp"
#include "tools/draw/palette.hpp"
#include "tools/draw/text.hpp"

namespace pf::compiler {
namespace {

using Mark = Legend::Mark;

constexpr Color kPathColor = rgb(0xD81E4A);
constexpr Color kStartColor = rgb(0x14934F);
constexpr Color kGoalColor = rgb(0x1D4FD0);
constexpr double kArrowPixels = 16;

/// The state where a query's point stands.
Vertex state_at(const Panel& panel, std::optional<pf_position> point, Layer layer,
                const char* flag) {
  require(point.has_value(), layer, fmt::format("needs {}", flag));
  double state = -1;
  if (panel.map.kind() == PF_GRAPH) {
    state = point->x - panel.map.graph().first_node;
  } else if (panel.map.kind() == PF_MESH) {
    const rt::MeshSpots spots = locate(panel.map.mesh(), *point);
    if (!spots.empty()) state = spots.front().face;
  } else {
    const rt::Cell origin = panel.map.grid_agent().grid.origin;
    const double x = point->x - origin.x;
    if (x >= 0 && x < panel.map.grid().width())
      state = (point->y - origin.y) * panel.map.grid().width() + x;
  }
  require(std::ranges::binary_search(panel.space.states(), state, {},
                                     [](Vertex one) { return static_cast<double>(one); }),
          layer, fmt::format("needs {} to be on open ground within the map", flag));
  return static_cast<Vertex>(state);
}

// Whether the position is on the panel's floor, or on none. Gives it the height of its ground.
bool settle(const Panel& panel, pf_position& position) {
  if (!panel.has_other_floors()) return true;
  const rt::MeshSpots spots = locate(panel.map.mesh(), position);
  if (spots.empty()) return true;
  position.height = height_at(panel.map.mesh(), spots.front());
  return panel.shows(spots.front().face);
}

struct PathPiece {
  RealPoint from, to;
  bool is_shown;
};

// A straight stretch may climb from one floor to the next, so its ground is followed in small
// steps.
std::vector<PathPiece> pieces_of(const Panel& panel, std::span<const pf_position> points) {
  constexpr int kStepsInStretch = 256;
  const int steps = panel.has_other_floors() ? kStepsInStretch : 1;
  std::vector<PathPiece> pieces;
  for (size_t point = 1; point < points.size(); ++point) {
    const pf_position &from = points[point - 1], &to = points[point];
    pf_position at = from;
    for (int step = 1; step <= steps; ++step) {
      const RealPoint before = panel.query_point(at);
      at.x = std::lerp(from.x, to.x, static_cast<double>(step) / steps);
      at.y = std::lerp(from.y, to.y, static_cast<double>(step) / steps);
      const bool is_shown = settle(panel, at);
      if (step == 1 || pieces.back().is_shown != is_shown) pieces.push_back({before, {}, is_shown});
      pieces.back().to = panel.query_point(at);
    }
  }
  return pieces;
}

void mark_end(Panel& panel, pf_position position, Color color) {
  if (!settle(panel, position)) return;
  panel.dot(panel.query_point(position), 14, rgb(0xFFFFFF));
  panel.dot(panel.query_point(position), 10, color);
}

void draw_arrow(Panel& panel, RealPoint at, RealPoint towards, double size) {
  if (length(towards - at) == 0) return;
  const RealPoint along = (towards - at) * (size / 2 / length(towards - at));
  const RealPoint across{-along.y, along.x};
  const RealPoint tip = at + along;
  for (const RealPoint tail :
       {at - along, at + (along + across) * 0.4, at + (along - across) * 0.4})
    panel.line(tail, tip, 1, kInk);
}

template <class Visit>
void search_grid(const AgentMap& map, const pf_query_options& options, Vertex start, Vertex goal,
                 Visit visit) {
  const rt::GridView& grid = map.grid();
  rt::GridSearchOptions settings{options.method, std::max(options.weight, 1.0)};
  if (options.jump_limit != 0) settings.jump_limit = options.jump_limit;
  rt::GridSearch search;
  require_memory(search.allocate({}, grid.width(), grid.height(), 0));
  search.begin(grid, settings, grid.cell_at(start), grid.cell_at(goal));
  search.advance();
  search.for_each_reached([&](Cell at, bool expanded) { visit(grid.cell_number(at), expanded); });
}

template <class Visit>
void search_graph(const AgentMap& map, const pf_query_options& options, Vertex start, Vertex goal,
                  Visit visit) {
  const rt::BakedGraph& graph = map.graph();
  rt::GraphSearch search;
  require_memory(search.allocate({}, graph.view.vertex_count(), 0));
  search.begin(graph.view,
               {options.method == PF_ASTAR ? graph.coordinates : rt::Coordinates{},
                std::max(options.weight, 1.0)},
               start, goal);
  search.advance();
  search.for_each_reached(visit);
}

}  // namespace

void draw_flow(Panel& panel, const DrawOptions& options) {
  const Vertex goal = state_at(panel, options.to, Layer::kFlow, "--to");
  const PathTree& tree = panel.space.flood(goal, kBackward);
  const Cost most = std::max<Cost>(tree.cost[tree.farthest()], 1);
  const auto stride = static_cast<Vertex>(std::ceil(kArrowPixels / panel.spacing()));
  const auto width = static_cast<Vertex>(panel.map.map.info().width);
  for (const Vertex state : tree.reached) {
    if (!panel.shows(state)) continue;
    panel.fill(state, heat(static_cast<double>(tree.cost[state]) / static_cast<double>(most)));
    const RealPoint at = panel.state_point(state);
    const RealPoint next = panel.state_point(tree.parent[state]);
    if (panel.map.kind() != PF_GRID) {
      panel.line(at, next, 0.6, kInk);
    } else if (state % width % stride == stride / 2 && state / width % stride == stride / 2) {
      draw_arrow(panel, at, next, 0.6 * stride);
    }
  }
  mark_end(panel, *options.to, kGoalColor);
  panel.legend.add(Mark::kLine, kInk, "next step");
  panel.legend.add_scale("cost to goal", 0, panel.space.length(most));
}

void draw_visited(Panel& panel, const DrawOptions& options) {
  pf_query_options search = options.search;
  if (search.method == PF_AUTO) search.method = PF_ASTAR;
  require(rt::traits_of(search.method).family == rt::Family::kBestFirst &&
              panel.map.supports(search.method),
          Layer::kVisited,
          "needs a grid or a graph, and a --method that searches without an index");
  const Vertex start = state_at(panel, options.from, Layer::kVisited, "--from");
  const Vertex goal = state_at(panel, options.to, Layer::kVisited, "--to");
  const std::array colors{distinct(1), rgb(0x8FBFEA)};
  // Jump points are few, and single cells of a large map are too small to see.
  const bool as_dots = search.method == PF_JPS && panel.spacing() < 4;
  std::array<size_t, 2> counts{};
  const auto visit = [&](Vertex state, bool expanded) {
    ++counts[expanded ? 1 : 0];
    panel.fill(state, colors[expanded ? 1 : 0]);
    if (as_dots) panel.dot(panel.state_point(state), 4, colors[expanded ? 1 : 0]);
  };
  if (panel.map.kind() == PF_GRID) {
    search_grid(panel.map, search, start, goal, visit);
  } else {
    search_graph(panel.map, search, start, goal, visit);
  }
  panel.legend.add(Mark::kArea, colors[1],
                   fmt::format("{} expanded {}", pf_method_name(search.method), counts[1]));
  panel.legend.add(Mark::kArea, colors[0], fmt::format("left {} queued", counts[0]));
}

void draw_path(Panel& panel, const DrawOptions& options) {
  state_at(panel, options.from, Layer::kPath, "--from");
  state_at(panel, options.to, Layer::kPath, "--to");
  Solver solver(panel.map, options.search);
  const Status status = solver.solve({*options.from, *options.to});
  std::string outcome = pf_status_name(status);
  if (status == PF_OK) {
    const auto [cost, points] = solver.route();
    const std::vector<PathPiece> pieces = pieces_of(panel, points);
    for (const PathPiece& piece : pieces) {
      if (!piece.is_shown) panel.line(piece.from, piece.to, 1, mixed(kPathColor, kGround, 0.5));
    }
    for (const auto& [width, color] : {std::pair(5.0, rgb(0xFFFFFF)), std::pair(2.6, kPathColor)}) {
      for (const PathPiece& piece : pieces) {
        if (piece.is_shown) panel.line(piece.from, piece.to, width, color);
      }
    }
    outcome = "cost " + short_number(cost);
  }
  mark_end(panel, *options.from, kStartColor);
  mark_end(panel, *options.to, kGoalColor);
  panel.legend.add(Mark::kDot, kStartColor, "start");
  panel.legend.add(Mark::kDot, kGoalColor, "goal");
  panel.legend.add(Mark::kLine, kPathColor, outcome);
}

}  // namespace pf::compiler
