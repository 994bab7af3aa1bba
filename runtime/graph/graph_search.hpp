// Dijkstra's search or A* on a weighted graph, with no index. BestFirst does the searching. This
// supplies each vertex's arcs and, if the graph has coordinates, the straight line as the
// heuristic.
#pragma once

#include <span>

#include "runtime/core/search/best_first.hpp"
#include "runtime/graph/coordinates.hpp"
#include "runtime/graph/graph_view.hpp"

namespace pf::rt {

struct GraphSearchOptions {
  /// With points the search is A*; without, it is Dijkstra's.
  Coordinates coordinates;
  /// Above 1, A* finds paths that cost at most this times the best.
  double weight = 1;
};

class GraphSearch {
 public:
  [[nodiscard]] bool allocate(const pf_allocator& allocator, size_t vertex_count,
                              size_t node_capacity) {
    return search_.allocate(allocator, vertex_count, node_capacity);
  }

  void begin(const GraphView& graph, const GraphSearchOptions& options, Vertex start, Vertex goal);
  pf_status advance(uint64_t work_budget = kWholeSearch);

  /// Calls `visit(vertex, cost)` for the vertices that `start` reaches, cheapest first, until it
  /// returns false. There must be room for every vertex.
  template <class Visit>
  void flood(const GraphView& graph, Vertex start, Visit visit) {
    begin(graph, {}, start, kNoVertex);
    for (bool goes_on = true; goes_on;) {
      const pf_status status = search_.advance(1, [&](NodeId id, const SearchNode& node) {
        goes_on = visit(node.vertex, node.cost);
        if (goes_on) expand(id, node);
      });
      if (status != PF_IN_PROGRESS) return;
    }
  }
  /// After a whole flood. It is `kNoCost` where that did not reach.
  Cost cost_to(Vertex vertex) const { return search_.cost_to(vertex); }

  Cost cost() const;
  /// After PF_OK: returns the number of vertices on the path, and writes them if there is room.
  size_t path(std::span<Vertex> vertices) const;

  uint64_t expanded() const { return search_.expanded(); }
  uint64_t generated() const { return search_.generated(); }

  /// Calls `visit(vertex, expanded)` for each vertex that has been on the open list.
  template <class Visit>
  void for_each_reached(Visit visit) const {
    for (const SearchNode& node : search_.nodes())
      visit(node.vertex, node.state != NodeState::kOpen);
  }

 private:
  void expand(NodeId id, const SearchNode& node) {
    const Vertex tail = node.vertex;
    const Cost cost = node.cost;
    const uint32_t end = graph_.first_arc[tail + 1];
    for (uint32_t arc = graph_.first_arc[tail]; arc < end; ++arc) {
      const Vertex head = graph_.head.id(arc);
      search_.relax(head, cost + graph_.cost[arc], id, [&] { return heuristic(head); });
    }
  }
  Cost heuristic(Vertex from) const {
    return coordinates_.points.empty() ? 0 : coordinates_.heuristic(from, goal_);
  }

  GraphView graph_;
  Coordinates coordinates_;
  Vertex goal_ = kNoVertex;
  BestFirst search_;
};

}  // namespace pf::rt
