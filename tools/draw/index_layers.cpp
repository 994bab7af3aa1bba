#include <fmt/format.h>

#include <map>

#include "compiler/lower/grid/subgoal_graph.hpp"
#include "compiler/lower/mesh/corner_sight.hpp"
#include "runtime/grid/index/label_regions.hpp"
#include "tools/draw/layers.hpp"
#include "tools/draw/palette.hpp"

namespace pf::compiler {
namespace {

using Mark = Legend::Mark;

void require_index(const Panel& panel, Layer layer, Method method) {
  require(panel.map.supports(method), layer,
          fmt::format("needs an index that this artifact lacks; build with --index {}, or draw "
                      "the source",
                      pf_method_name(method)));
}

double dot_width(const Panel& panel) {
  return panel.map.kind() == PF_GRID ? std::clamp(panel.spacing(), 2.5, 9.0)
                                     : std::clamp(panel.spacing() / 3, 2.5, 9.0);
}

/// The part of a convex polygon on one side of a split.
std::vector<RealPoint> cut(const std::vector<RealPoint>& points, const rt::MeshSplit& split,
                           double side) {
  const auto depth = [&](RealPoint point) {
    return side * ((split.kind == rt::MeshSplit::kByX ? point.x : point.y) - split.at);
  };
  std::vector<RealPoint> kept;
  for (size_t index = 0; index < points.size(); ++index) {
    const RealPoint a = points[index];
    const RealPoint b = points[(index + 1) % points.size()];
    if (depth(a) >= 0) kept.push_back(a);
    if (depth(a) * depth(b) < 0) kept.push_back(a + (b - a) * (depth(a) / (depth(a) - depth(b))));
  }
  return kept;
}

template <class ColorOf>
void fill_mesh_regions(Panel& panel, ColorOf color_of) {
  const rt::MeshRegions& regions = panel.map.mesh_agent().mesh.regions;
  std::vector<std::pair<uint32_t, std::vector<RealPoint>>> parts;
  for (const Vertex face : panel.space.states()) {
    if (!panel.shows(face)) continue;
    std::vector<RealPoint>& points = parts.emplace_back(face, 0).second;
    for (const rt::MeshEdge& edge : panel.map.mesh().edges_of(face))
      points.push_back(real(edge.from));
  }
  while (!parts.empty()) {
    auto [node, points] = std::move(parts.back());
    parts.pop_back();
    const rt::MeshSplit& split = regions.splits[node];
    if (points.size() < 3) continue;
    if (split.kind == rt::MeshSplit::kRegion) {
      panel.fill_part(std::move(points), color_of(split.index));
    } else {
      parts.emplace_back(split.index, cut(points, split, -1));
      parts.emplace_back(split.index + 1, cut(points, split, 1));
    }
  }
}

}  // namespace

void draw_corners(Panel& panel, const DrawOptions& /*options*/) {
  require(panel.map.kind() != PF_GRAPH, Layer::kCorners, "is for grids and meshes");
  Graph graph;
  std::vector<RealPoint> points;
  if (panel.map.kind() == PF_GRID) {
    const SubgoalStorage subgoals(panel.map.grid());
    graph = build_subgoal_graph(panel.map.grid(), subgoals.view());
    for (const rt::Cell cell : subgoals.view().cells) points.push_back(panel.cell_point(cell));
  } else {
    graph = lower_mesh(panel.map.mesh(), {});
    for (const rt::MeshCorner& corner : panel.map.mesh().corners) points.push_back(real(corner.at));
  }
  size_t edges = 0;
  for (Vertex tail = 0; tail < graph.vertex_count(); ++tail) {
    for (const Arc& arc : graph.arcs()[tail]) {
      if (arc.head < tail && graph.symmetric()) continue;
      if (!panel.shows_vertex(tail) && !panel.shows_vertex(arc.head)) continue;
      panel.line(points[tail], points[arc.head], std::clamp(dot_width(panel) / 8, 0.4, 1.0),
                 distinct(0));
      ++edges;
    }
  }
  for (Vertex vertex = 0; vertex < points.size(); ++vertex) {
    if (panel.shows_vertex(vertex)) panel.dot(points[vertex], dot_width(panel), distinct(1));
  }
  panel.legend.add(Mark::kDot, distinct(1), fmt::format("{} corners", points.size()));
  panel.legend.add(Mark::kLine, distinct(0), fmt::format("{} edges", edges));
}

// Nearly all vertices rank low, so colour and size follow the logarithm of the place from the top.
void draw_rank(Panel& panel, const DrawOptions& /*options*/) {
  require_index(panel, Layer::kRank, PF_CH);
  const rt::ContractionHierarchy& hierarchy = *panel.map.baked().ch;
  const uint32_t count = hierarchy.vertex_count;
  for (rt::Rank rank = 0; rank < count; ++rank) {
    if (!panel.shows_vertex(hierarchy.vertex_at.id(rank))) continue;
    const double height = 1 - std::log(count - rank) / std::log(std::max(count, 2U));
    panel.dot(panel.vertex_point(hierarchy.vertex_at.id(rank)),
              dot_width(panel) + 12 * height * height, heat(0.15 + 0.85 * height));
  }
  panel.legend.add_scale("rank (log)", 1, count);
}

void draw_labels(Panel& panel, const DrawOptions& /*options*/) {
  require_index(panel, Layer::kLabels, PF_LABELS);
  const std::span<const uint32_t> first = panel.map.baked().labels->sides[kForward].first_entry;
  uint32_t most = 1;
  for (size_t region = 1; region < first.size(); ++region)
    most = std::max(most, first[region] - first[region - 1]);
  const auto color_of = [&](uint32_t region) {
    return heat(static_cast<double>(first[region + 1] - first[region]) / most);
  };
  panel.legend.add_scale("label entries", 0, most);
  if (panel.map.kind() == PF_MESH) return fill_mesh_regions(panel, color_of);

  for (const Vertex state : panel.space.states()) {
    if (panel.map.kind() == PF_GRAPH) {
      panel.fill(state, color_of(state));
    } else {
      const rt::GridView& grid = panel.map.grid();
      panel.fill(state, color_of(rt::LabelRegions(grid).at(grid.cell_at(state))));
    }
  }
}

void draw_hpa(Panel& panel, const DrawOptions& /*options*/) {
  require(panel.map.kind() == PF_GRID, Layer::kHpa, "is for grids");
  require_index(panel, Layer::kHpa, PF_HPA);
  const rt::GridClusters& clusters = panel.map.clusters();
  const rt::ClusterTree& tree = clusters.tree();
  const rt::BlockLayout& layout = clusters.layout();
  // Lines and entrances are drawn by the size of the clusters that they lie between.
  const auto level_of = [&](uint32_t rank) {
    const uint32_t depth = rank > tree.kMostDepth ? 0 : tree.kMostDepth - rank + 1;
    return static_cast<int32_t>(tree.depth() - depth) / 2;
  };
  std::map<int32_t, std::set<uint32_t>> entrances;
  for (rt::BlockId block = 0; block < layout.count(); ++block) {
    const rt::Rectangle cells = layout.cells(block);
    for (const rt::Direction border : {rt::Direction::kEast, rt::Direction::kSouth}) {
      const rt::BlockId beyond = layout.beyond(block, cells, border);
      if (beyond == rt::kNoBlock) continue;
      const int32_t level =
          level_of(tree.rank_between(clusters.leaf_of(block), clusters.leaf_of(beyond)));
      const rt::Rectangle line = rt::border_of(cells, border);
      panel.line(panel.cell_point({line.left, line.top}),
                 panel.cell_point({line.right, line.bottom}), 0.6 + 0.4 * level, distinct(level));
    }
    const rt::Cluster leaf = tree.cluster(clusters.leaf_of(block));
    for (const rt::Entrance entrance : std::span(leaf.entrances, leaf.count))
      entrances[level_of(entrance.rank)].insert(entrance.id);
  }
  for (const auto& [level, ids] : entrances) {
    for (const uint32_t id : ids) {
      panel.dot(panel.cell_point(rt::EntranceId{id}.cell(panel.map.grid())), dot_width(panel) + 1,
                distinct(level));
    }
    panel.legend.add(Mark::kDot, distinct(level),
                     fmt::format("level {}: {} entrances", level + 1, ids.size()));
  }
}

}  // namespace pf::compiler
