#include "compiler/index/hierarchy/build_hierarchy.hpp"

#include "compiler/index/hierarchy/hierarchy_of_labels.hpp"

namespace pf::compiler {

bool hierarchy_wants_labels(const Graph& sample, uint64_t vertex_count) {
  constexpr uint64_t kSparseDegree = 5;
  constexpr uint64_t kUsualEntriesPerVertex = 200;
  return sample.arcs().items.size() > kSparseDegree * sample.vertex_count() &&
         kUsualEntriesPerVertex * vertex_count < kMostEntriesForHierarchy;
}

Contraction build_hierarchy(const Graph& graph, const HubLabels* labels,
                            const Progress::Report& report) {
  if (labels != nullptr && hierarchy_wants_labels(graph, graph.vertex_count()) &&
      labels->entry_count <= kMostEntriesForHierarchy) {
    return hierarchy_of_labels(*labels);
  }
  return contract(graph, report);
}

}  // namespace pf::compiler
