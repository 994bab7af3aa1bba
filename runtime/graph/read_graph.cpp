#include "runtime/graph/read_graph.hpp"

#include <algorithm>

#include "runtime/core/trees/read_trees.hpp"
#include "schema/graph_generated.h"

namespace pf::rt {
namespace {

// No path without a repeated vertex may overflow, nor may any heuristic.
bool costs_are_sound(const BakedGraph& graph) {
  const GraphView& view = graph.view;
  Cost longest = 0;
  for (Vertex tail = 0; tail < view.vertex_count(); ++tail) {
    Cost dearest = 0;
    for (uint32_t arc = view.first_arc[tail]; arc < view.first_arc[tail + 1]; ++arc) {
      if (view.cost[arc] == 0 || view.cost[arc] >= kCostLimit) return false;
      dearest = std::max(dearest, view.cost[arc]);
    }
    longest += dearest;
    if (longest >= kCostLimit) return false;
  }
  return graph.coordinates.cost_per_unit >= 0 && graph.coordinates.cost_per_unit <= kMaxCostPerUnit;
}

bool read_graph(const SectionBytes& section, BakedGraph& graph) {
  const auto* stored = section.root<schema::Graph>();
  if (stored == nullptr) return false;
  const uint32_t count = stored->islands()->count();
  graph.first_node = stored->first_node();
  graph.cost_scale = stored->cost_scale();
  graph.directed = stored->directed();
  graph.coordinates.cost_per_unit = stored->cost_per_unit();
  GraphView& view = graph.view;
  if (count == 0 || graph.cost_scale == 0 ||
      !bind_lists(stored->first_arc(), count, section.trusted, view.first_arc) ||
      !bind_records(stored->arcs(), view.first_arc.back(), {&view.head, &view.cost}) ||
      !bind_records(stored->islands(), count, {&graph.island}) ||
      !bind_array(stored->coordinates(), graph.coordinates.points) ||
      (!graph.coordinates.points.empty() && graph.coordinates.points.size() != count)) {
    return false;
  }
  return section.trusted ||
         (costs_are_sound(graph) && all_within(view.head, 0, view.first_arc.back(), 0, count));
}

}  // namespace

bool read_agent(const AgentSections& sections, GraphAgent& agent) {
  if (!read_graph(sections[SectionKind::Graph], agent.graph)) return false;
  const uint32_t count = agent.graph.view.vertex_count();
  return agent.read_ch_and_labels(sections, {count, count, false}) &&
         (!sections.has(SectionKind::Trees) ||
          read_graph_trees(sections[SectionKind::Trees], count, agent.trees.emplace()));
}

}  // namespace pf::rt
