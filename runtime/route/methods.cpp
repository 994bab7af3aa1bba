#include "runtime/route/methods.hpp"

namespace pf::rt {

GridMethod grid_method(pf_method method) {
  constexpr std::array kMethods{
      GridMethod::kDijkstra,          GridMethod::kAStar, GridMethod::kCanonicalAStar,
      GridMethod::kCanonicalDijkstra, GridMethod::kJps,   GridMethod::kBoundedJps};
  return kMethods[static_cast<size_t>(method - PF_DIJKSTRA)];
}

bool supports(pf_map_kind kind, const Agent& agent, pf_method method) {
  const bool located = kind != PF_GRAPH || !agent.graph.coordinates.points.empty();
  switch (method) {
    case PF_AUTO:
      return supports(kind, agent, fastest_exact(kind, agent));
    case PF_LABELS:
      return agent.labels.has_value();
    case PF_CH:
      return agent.hierarchy.has_value();
    case PF_CH_ASTAR:
      return agent.hierarchy && located;
    case PF_HPA:
      return !agent.hpa.first_word.empty();
    case PF_TREES:
      return agent.trees.has_value();
    case PF_POLYANYA:
      return kind == PF_MESH;
    default:
      if (!kOnlineMethods.has(method)) return false;
      if (kind == PF_GRID) return supports(grid_method(method), agent.grid.view);
      return kind == PF_GRAPH && (method == PF_DIJKSTRA || method == PF_ASTAR);
  }
}

pf_method fastest_exact(pf_map_kind kind, const Agent& agent) {
  for (const pf_method method : {PF_LABELS, PF_CH, PF_POLYANYA, PF_JPS}) {
    if (supports(kind, agent, method)) return method;
  }
  return PF_ASTAR;
}

}  // namespace pf::rt
