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
  Cost heuristic(Vertex from) const {
    return coordinates_.points.empty() ? 0 : coordinates_.heuristic(from, goal_);
  }

  GraphView graph_;
  Coordinates coordinates_;
  Vertex goal_ = kNoVertex;
  BestFirst search_;
};

}  // namespace pf::rt
