#pragma once

#include "runtime/route/index_search.hpp"
#include "runtime/search/graph_search.hpp"

namespace pf::rt {

/// Runs any method on a weighted graph. Its calls mean what those of GridRouter do.
class GraphRouter {
 public:
  using Point = pf_node;
  using Place = Vertex;

  [[nodiscard]] bool allocate(const RouterOptions& options, const Agent& agent);

  pf_status locate(Point point, pf_status /*if_blocked*/, Place& place) const {
    place = point - graph_->first_node;
    return place < graph_->view.vertex_count() ? PF_OK : PF_OUT_OF_BOUNDS;
  }
  bool joined(Place start, Place goal) const {
    return graph_->island[start] == graph_->island[goal];
  }
  bool directed() const { return graph_->directed; }
  bool accepts(uint32_t /*flags*/) const { return true; }

  pf_status begin(pf_method method, Place start, Place goal);
  pf_status advance(uint64_t work_budget);
  double cost() const { return graph_->weight(cost_); }
  pf_status trace(uint32_t flags);
  size_t write(uint32_t flags, std::span<Point> out) const;

  Effort effort() const;
  std::span<const pf_link_use> links() const { return {}; }

 private:
  Cost find_by_hierarchy();

  const BakedGraph* graph_ = nullptr;
  double weight_ = 1;
  IndexSearch index_;
  GraphSearch search_;

  pf_method method_ = PF_LABELS;
  std::array<Vertex, 2> ends_{};
  Cost cost_ = kNoCost;
};

}  // namespace pf::rt
