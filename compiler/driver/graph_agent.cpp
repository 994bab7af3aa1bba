#include "compiler/driver/exact_indexes.hpp"
#include "compiler/emit/write_graph.hpp"
#include "compiler/emit/write_labels.hpp"
#include "compiler/emit/write_trees.hpp"

namespace pf::compiler {

ExactChoice add_exact_indexes(const Graph& graph, AgentBuild& build) {
  return add_exact_indexes(
      Lowering{.kind = schema::MapKind::Graph,
               .vertex_count = graph.vertex_count(),
               .region_count = graph.vertex_count(),
               .least_entry_bytes = vertex_label_entry_bytes(graph.vertex_count()),
               .graph = [&]() -> const Graph& { return graph; },
               .estimate_labels = [](const HubLabels& labels,
                                     WorkMeter&) { return estimate_vertex_labels(labels); },
               .write_labels =
                   [](HubLabels labels, uint64_t, WorkMeter&) {
                     return listed(write_labels(label_vertices(std::move(labels))));
                   }},
      build);
}

void build_agent(const GraphMap& map, AgentBuild& build) {
  build.refuse(Index::kHpa, "is for grids; use labels or ch");
  const WeightedGraph lowered = lower_graph(map);
  build.add_map(write_graph(map, lowered));
  if (build.wants_exact_index()) add_exact_indexes(lowered.graph, build);
  if (build.asked_for(Index::kTrees))
    build.add_index(write_trees(build_trees(lowered.graph, build.tree_options())));
}

}  // namespace pf::compiler
