#pragma once

#include "runtime/route/index_search.hpp"
#include "runtime/search/graph_search.hpp"

namespace pf::rt {

/// Runs any method on a weighted graph. Its calls mean what those of GridRouter do.
class GraphRouter {
 public:
  using Point = pf_node;
  using Place = Vertex;
  /// The hubs cover every pair.
  struct DirectTargets {
    bool create(const pf_allocator& /*allocator*/, const GraphRouter& /*router*/,
                std::span<const Point> /*points*/) {
      return true;
    }
    void improve(const GraphRouter& /*router*/, Place /*start*/, const auto& /*result*/) const {}
  };

  [[nodiscard]] bool allocate(const RouterOptions& options, const Agent& agent);

  pf_status locate(Point point, pf_status /*if_blocked*/, Place& place) const {
    place = point - graph_->first_node;
    return place < graph_->view.vertex_count() ? PF_OK : PF_OUT_OF_BOUNDS;
  }
  Reach reach(Place start, Place goal) const {
    return reach_between(graph_->island[start] == graph_->island[goal], graph_->directed);
  }
  bool accepts(uint32_t flags) const {
    return (flags & PF_CLOSEST) == 0 || !graph_->coordinates.points.empty();
  }
  bool outdated() const { return false; }

  pf_status begin(pf_method method, Place start, Place goal);
  pf_status advance(uint64_t work_budget);
  double cost() const { return graph_->weight(cost_); }
  pf_status trace(uint32_t flags, size_t wanted_points);
  bool has_prefix() const { return false; }
  size_t write(uint32_t flags, std::span<Point> out) const;
  Point second_point() const {
    return index_.vertices[index_.vertices.size() > 1 ? 1 : 0] + graph_->first_node;
  }

  template <class Offer>
  void scan_near(Point point, const Place* /*start*/, const double& bound, Offer offer) const {
    const std::span<const Coordinate> points = graph_->coordinates.points;
    const Vertex centre = point - graph_->first_node;
    for (Vertex vertex = 0; vertex < points.size() && centre < points.size(); ++vertex) {
      const double distance = Coordinates::length(points[centre], points[vertex]);
      if (distance <= bound) offer(vertex, distance);
    }
  }

  void lead_in_from(Point /*point*/) {}  // No node is blocked.

  const RouterOptions& options() const { return options_; }
  bool edited() const { return false; }
  bool only_dearer() const { return true; }
  bool locate_baked(Point point, Place& place) const {
    return locate(point, PF_NO_PATH, place) == PF_OK;
  }
  /// Their costs are whole weights, so that targets tie however many free arcs lead to them.
  std::span<const HubCost> hubs(pf_method index, Side side, Place place);
  double baked_weight(Cost cost) const { return static_cast<double>(cost); }
  bool costs_more(Point /*from*/, Point /*to*/, double /*bound*/) const { return false; }
  bool flood(Place /*start*/, double /*limit*/) { return false; }
  double flooded(Place /*place*/) const { return 0; }

  Effort effort() const;
  std::span<const pf_link_use> links() const { return {}; }

 private:
  Cost find_by_hierarchy();

  const BakedGraph* graph_ = nullptr;
  const Agent* agent_ = nullptr;
  RouterOptions options_;
  IndexSearch index_;
  GraphSearch search_;

  pf_method method_ = PF_LABELS;
  std::array<Vertex, 2> ends_{};
  TreeRoute tree_route_;
  Cost cost_ = kNoCost;
};

}  // namespace pf::rt
