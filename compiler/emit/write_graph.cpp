#include "compiler/emit/write_graph.hpp"

#include "compiler/base/disjoint_sets.hpp"
#include "runtime/graph/coordinates.hpp"
#include "schema/graph_generated.h"

namespace pf::compiler {
namespace {

double least_cost_per_unit(const GraphMap& map, const Lists<Arc>& arcs) {
  if (map.points.empty()) return 0;
  const auto point = [&](Vertex vertex) {
    return rt::Coordinate{map.points[vertex].x, map.points[vertex].y};
  };
  double least = rt::kMaxCostPerUnit;
  for (Vertex tail = 0; tail < arcs.size(); ++tail) {
    for (const Arc& arc : arcs[tail]) {
      const double length = rt::Coordinates::length(point(tail), point(arc.head));
      if (length > 0) least = std::min(least, static_cast<double>(arc.cost) / length);
    }
  }
  return least * (1 - 1e-9);
}

}  // namespace

Section write_graph(const GraphMap& map, const WeightedGraph& lowered) {
  const Lists<Arc>& arcs = lowered.graph.arcs();
  DisjointSets sets(map.node_count);
  for (const GraphMap::Arc& arc : map.arcs) sets.join(arc.from, arc.to);
  const DisjointSets::Numbering islands = sets.numbered();

  SectionWriter writer(SectionKind::Graph);
  const auto first_arc = writer.array(arcs.first);
  const auto heads = writer.records(arcs.items.size(), [&](size_t arc) {
    return fields(arcs.items[arc].head, arcs.items[arc].cost);
  });
  const auto island_of =
      writer.records(map.node_count, [&](size_t vertex) { return fields(islands.set_of[vertex]); });
  const auto points = writer.structs<schema::Point>(map.points);
  return writer.finish(
      schema::CreateGraph(writer.builder(), map.first_node, lowered.cost_scale,
                          !lowered.graph.symmetric(), first_arc, heads, island_of, points,
                          least_cost_per_unit(map, arcs)),
      {{"nodes", map.node_count}, {"arcs", arcs.items.size()}, {"islands", islands.count}});
}

}  // namespace pf::compiler
