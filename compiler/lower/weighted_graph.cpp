#include "compiler/lower/weighted_graph.hpp"

#include <fmt/format.h>

#include "compiler/import/limits.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

// Leaves room for searches that double a cost to break ties, and for paths dearer than the best.
constexpr Cost kMaxPathCost = kNoCost / 32;

void check_shape(const GraphMap& map) {
  if (map.node_count == 0 || map.node_count > kMaxNodes || map.arcs.size() > kMaxArcs) {
    throw Error(
        fmt::format("a graph needs 1 to {} nodes and at most {} arcs", kMaxNodes, kMaxArcs));
  }
  if (!map.points.empty() && map.points.size() != map.node_count) {
    throw Error(fmt::format("{} nodes have {} coordinates", map.node_count, map.points.size()));
  }
  for (const GraphMap::Arc& arc : map.arcs) {
    if (std::max(arc.from, arc.to) >= map.node_count) {
      throw Error(fmt::format("an arc names node {} of only {}", std::max(arc.from, arc.to),
                              map.node_count));
    }
  }
}

// A best path leaves each vertex at most once.
void check_sums(const Lists<Arc>& arcs, Cost cost_scale) {
  const Cost limit = std::min(kMaxPathWeight, kMaxPathCost / cost_scale);
  Cost longest = 0;
  for (Vertex tail = 0; tail < arcs.size(); ++tail) {
    Cost dearest = 0;
    for (const Arc& arc : arcs[tail]) dearest = std::max(dearest, arc.cost / cost_scale);
    longest += dearest;
    if (longest > limit) {
      throw Error(fmt::format(
          "the weights on a path could sum past {}, the most that is exact here; scale them down",
          limit));
    }
  }
}

}  // namespace

WeightedGraph lower_graph(const GraphMap& map) {
  check_shape(map);
  const auto free_arcs = std::ranges::count_if(
      map.arcs, [](const GraphMap::Arc& arc) { return arc.weight == 0 && arc.from != arc.to; });
  const Cost scale = std::min<Cost>(free_arcs, map.node_count - 1) + 1;
  const Cost too_heavy = kMaxPathCost / scale + 1;
  Graph graph(group_into_lists(
      map.node_count, map.arcs, [](const GraphMap::Arc& arc) { return arc.from; },
      [&](const GraphMap::Arc& arc) {
        return Arc{arc.to, std::max<Cost>(std::min(arc.weight, too_heavy) * scale, 1)};
      }));
  check_sums(graph.arcs(), scale);
  return {std::move(graph), scale};
}

}  // namespace pf::compiler
