#include "compiler/base/disjoint_sets.hpp"
#include "compiler/base/node_heap.hpp"
#include "compiler/index/trees/plant.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

RootPaths find_root_paths(const Graph& graph, std::span<const Vertex> roots) {
  RootPaths paths(graph.vertex_count());
  NodeHeap open(graph.vertex_count());
  const auto offer = [&](Vertex vertex, Cost cost, Vertex parent) {
    if (cost >= paths.cost[vertex]) return;
    paths.cost[vertex] = cost;
    paths.parent[vertex] = parent;
    open.push_or_lower(vertex, cost);
  };
  for (const Vertex root : roots) offer(root, 0, root);
  while (!open.empty()) {
    const auto [cost, vertex] = open.pop();
    for (const Arc& arc : graph.arcs()[vertex]) offer(arc.head, cost + arc.cost, vertex);
  }
  paths.way_up = paths.parent;
  return paths;
}

}  // namespace

TreeCache build_trees(const Graph& graph, const TreeOptions& options) {
  if (!graph.symmetric()) {
    throw Error(
        "'trees' needs every arc to have a reverse of the same weight; use 'ch' or 'labels'");
  }
  DisjointSets components(graph.vertex_count());
  for (Vertex tail = 0; tail < graph.vertex_count(); ++tail) {
    for (const Arc& arc : graph.arcs()[tail]) components.join(tail, arc.head);
  }
  return {plant_trees(components.numbered().set_of, options, [&](std::span<const Vertex> roots) {
    return find_root_paths(graph, roots);
  })};
}

}  // namespace pf::compiler
