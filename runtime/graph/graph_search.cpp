#include "runtime/graph/graph_search.hpp"

namespace pf::rt {
namespace {

// A few times the mean cost of a sample of arcs.
Cost usual_rise(const GraphView& graph) {
  constexpr uint64_t kSamples = 16;
  const uint64_t arc_count = graph.first_arc.back();
  Cost mean = 0;
  for (uint64_t sample = 0; sample < kSamples && arc_count > 0; ++sample) {
    mean += graph.cost[static_cast<size_t>(sample * arc_count / kSamples)] / kSamples;
  }
  return 4 * std::min(mean, kNoCost / 4);
}

}  // namespace

void GraphSearch::begin(const GraphView& graph, const GraphSearchOptions& options, Vertex start,
                        Vertex goal) {
  graph_ = graph;
  coordinates_ = options.coordinates;
  goal_ = goal;
  search_.begin({.goal = goal,
                 .weight = options.weight,
                 .usual_rise = usual_rise(graph),
                 .start_heuristic = heuristic(start),
                 .reopens = false});
  search_.relax(start, 0, kNoNode, [&] { return heuristic(start); });
}

pf_status GraphSearch::advance(uint64_t work_budget) {
  return search_.advance(work_budget, [&](NodeId id, const SearchNode& node) { expand(id, node); });
}

Cost GraphSearch::cost() const {
  return search_.path_cost([&](const SearchNode& tail, const SearchNode& head) {
    Cost least = kNoCost;
    const uint32_t end = graph_.first_arc[tail.vertex + 1];
    for (uint32_t arc = graph_.first_arc[tail.vertex]; arc < end; ++arc) {
      if (graph_.head.id(arc) == head.vertex) least = std::min(least, graph_.cost[arc]);
    }
    return least;
  });
}

size_t GraphSearch::path(std::span<Vertex> vertices) const {
  size_t count = 1;
  search_.walk_back([&](const SearchNode&, const SearchNode&) { ++count; });
  if (count > vertices.size()) return count;
  size_t index = count;
  search_.walk_back(
      [&](const SearchNode&, const SearchNode& head) { vertices[--index] = head.vertex; });
  vertices[0] = search_.nodes()[0].vertex;
  return count;
}

}  // namespace pf::rt
