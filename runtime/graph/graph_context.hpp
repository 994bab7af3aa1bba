#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/core/reach.hpp"
#include "runtime/core/solver.hpp"
#include "runtime/graph/read_graph.hpp"

namespace pf::rt {

/// What the solvers of one query on a graph share. query/map_kind.hpp says what each call means.
class GraphContext {
 public:
  using Agent = GraphAgent;
  using Point = pf_node;
  using Place = Vertex;

  List<Vertex> path;

  void bind(const GraphAgent& agent) { agent_ = &agent; }
  [[nodiscard]] bool allocate(const QueryOptions& options) {
    options_ = options;
    return true;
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
  template <class Offer>
  void scan_near(Point point, const Place* /*start*/, const double& bound, Offer offer) const {
    const std::span<const Coordinate> points = graph().coordinates.points;
    const Vertex centre = point - graph().first_node;
    for (Vertex vertex = 0; vertex < points.size() && centre < points.size(); ++vertex) {
      const double distance = Coordinates::length(points[centre], points[vertex]);
      if (distance <= bound) offer(vertex, distance);
    }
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
  const GraphAgent* agent_ = nullptr;
  QueryOptions options_;
};

}  // namespace pf::rt
