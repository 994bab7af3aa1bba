#pragma once

#include "runtime/hierarchy/hierarchy_search.hpp"
#include "runtime/labels/label_search.hpp"
#include "runtime/route/methods.hpp"

namespace pf::rt {

/// The searches over an agent's exact indexes, and the vertices of the path that one of them found.
struct IndexSearch {
  LabelSearch labels;
  Meeting meeting;
  HierarchySearch hierarchy;
  List<Vertex> vertices;
  List<HubCost> hubs;             ///< Of one end, for batches.
  MethodSet guided{PF_CH_ASTAR};  ///< Those that are to use `find_guided`.

  /// `estimates_well` says that the straight line is a close bound on the cost of a path.
  [[nodiscard]] bool allocate(const RouterOptions& options, const Agent& agent, size_t vertex_count,
                              bool estimates_well) {
    if (!options.methods.meets(kIndexedMethods)) return true;
    if (estimates_well && agent.hierarchy && agent.hierarchy->is_dense()) guided.add(PF_CH);
    const size_t most_hubs =
        std::max<size_t>(vertex_count, agent.labels ? agent.labels->longest_label : 0);
    return vertices.allocate(options.allocator, vertex_count + 1) &&
           hubs.allocate(options.allocator, most_hubs) &&
           (!options.methods.has(PF_LABELS) || labels.allocate(options.allocator, *agent.labels)) &&
           (!options.methods.meets(kHierarchyMethods) ||
            hierarchy.allocate(options.allocator, *agent.hierarchy, options.methods.meets(guided)));
  }

  /// Fills `vertices`. False if the index is damaged.
  [[nodiscard]] bool unpack(pf_method method) {
    return method == PF_LABELS ? labels.unpack(meeting, vertices) : hierarchy.unpack(vertices);
  }
};

}  // namespace pf::rt
