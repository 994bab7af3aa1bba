#pragma once

#include <utility>

#include "runtime/base/buffer.hpp"
#include "runtime/core/reach.hpp"
#include "runtime/core/solver.hpp"
#include "runtime/graph/graph_search.hpp"
#include "runtime/graph/read_graph.hpp"

namespace pf::rt {

/// What the solvers of one query on a graph share. query/map_kind.hpp says what each call means.
class GraphContext {
 public:
  using Agent = GraphAgent;
  using Point = pf_node;
  using Place = Vertex;

  List<Vertex> path;
  GraphSearch search;  ///< Serves the online solver and floods.

  void bind(const GraphAgent& agent) { agent_ = &agent; }
  [[nodiscard]] bool allocate(const QueryOptions& options) {
    options_ = options;
    return !graph().directed || !accepts(PF_CLOSEST) ||
           met_before_.allocate(options.allocator, vertex_count());
  }
  [[nodiscard]] bool allocate_search() {
    const uint32_t capacity = options_.node_capacity;
    can_flood_ = capacity == 0 || capacity >= vertex_count();
    return reserve_path(capacity == 0 ? vertex_count() : capacity) &&
           search.allocate(options_.allocator, vertex_count(), capacity);
  }
  /// Each solver says how long its paths may be.
  [[nodiscard]] bool reserve_path(size_t vertex_count) {
    return vertex_count <= path.capacity() || path.allocate(options_.allocator, vertex_count);
  }
  /// Takes the path from `write(room)`, which returns its length even if it does not fit.
  template <class Write>
  pf_status take_path(Write write) {
    const size_t count = write(std::span(path.data(), path.capacity()));
    if (count > path.capacity()) return PF_OUT_OF_NODES;
    path.resize(count);
    return PF_OK;
  }

  const QueryOptions& options() const { return options_; }
  const GraphAgent& agent() const { return *agent_; }
  const BakedGraph& graph() const { return agent_->graph; }
  uint32_t vertex_count() const { return graph().view.vertex_count(); }
  Features features() const { return agent_->features(); }
  bool accepts(uint32_t flags) const {
    return (flags & PF_CLOSEST) == 0 || !graph().coordinates.points.empty();
  }

  pf_status locate(Point point, Place& place) const {
    place = point - graph().first_node;
    return place < vertex_count() ? PF_OK : PF_OUT_OF_BOUNDS;
  }
  Reach reach(Place start, Place goal) const {
    return reach_between(graph().island[start] == graph().island[goal], graph().directed);
  }
  /// Offers only the nearest vertices that the start reaches, so that no other is searched for.
  template <class Offer>
  void scan_near(Point point, const Place* start, const double& bound, Offer offer) {
    const std::span<const Coordinate> points = graph().coordinates.points;
    const Vertex centre = point - graph().first_node;
    if (centre >= points.size()) return;
    if (start != nullptr && graph().directed) mark_reached(*start);
    const auto gap_of = [&](Vertex vertex) {
      const bool reached =
          start == nullptr || (graph().directed ? met_before_[vertex] != kNoVertex
                                                : reach(*start, vertex) == Reach::kYes);
      return reached ? Coordinates::length(points[centre], points[vertex]) : kInfinity;
    };
    double least = bound;
    for (Vertex vertex = 0; vertex < points.size(); ++vertex)
      least = std::min(least, gap_of(vertex));
    for (Vertex vertex = 0; vertex < points.size(); ++vertex) {
      if (gap_of(vertex) == least) offer(vertex, least);
    }
  }

  bool can_flood() const { return can_flood_; }
  bool flood(Place start) {
    search.flood(graph().view, start, [](Vertex, Cost) { return true; });
    return true;
  }
  double flooded(Place place) const {
    const Cost cost = search.cost_to(place);
    return cost == kNoCost ? kInfinity : to_length(cost);
  }

  double to_length(Cost cost) const { return graph().weight(cost); }
  /// Hubs cost whole weights, so that targets tie however many free arcs lead to them.
  double hub_length(Cost cost) const { return static_cast<double>(cost); }
  size_t write_path(uint32_t /*flags*/, std::span<Point> out) const {
    if (path.size() <= out.size()) {
      std::ranges::transform(path, out.begin(),
                             [first = graph().first_node](Vertex at) { return at + first; });
    }
    return path.size();
  }
  Point second_point() const { return path[path.size() > 1 ? 1 : 0] + graph().first_node; }

 private:
  void mark_reached(Vertex start) {
    const GraphView& view = graph().view;
    std::ranges::fill(met_before_, kNoVertex);
    // The stack ends at `start`, which is expanded first and never pushed.
    met_before_[start] = start;
    Vertex top = start;
    do {
      const Vertex tail = std::exchange(top, met_before_[top]);
      for (uint32_t arc = view.first_arc[tail]; arc < view.first_arc[tail + 1]; ++arc) {
        const Vertex head = view.head.id(arc);
        if (met_before_[head] == kNoVertex) met_before_[head] = std::exchange(top, head);
      }
    } while (top != start);
  }

  const GraphAgent* agent_ = nullptr;
  QueryOptions options_;
  bool can_flood_ = false;
  /// For PF_CLOSEST on a directed graph: a stack of vertices to expand, as a link from each to the
  /// one below it. A vertex that has not been reached has kNoVertex.
  Buffer<Vertex> met_before_;
};

}  // namespace pf::rt
