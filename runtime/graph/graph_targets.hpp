#pragma once

#include "runtime/core/cost_row.hpp"
#include "runtime/graph/graph_context.hpp"

namespace pf::rt {

/// A graph's targets, sorted by vertex, so that one flood prices each as it passes. The flood stops
/// as soon as it has the answer.
class GraphTargets {
 public:
  [[nodiscard]] bool create(const GraphContext& map, std::span<const pf_node> points) {
    if (!targets_.allocate(map.options().allocator, points.size())) return false;
    for (uint32_t index = 0; index < points.size(); ++index) {
      Vertex vertex = 0;
      if (map.locate(points[index], vertex) == PF_OK) targets_.push({vertex, index});
    }
    std::ranges::sort(targets_, {}, &Target::vertex);
    return true;
  }

  pf_status search(GraphContext& map, Vertex start, NearestTarget& nearest) const {
    return flood(map, start, nearest, nearest.cost);
  }
  pf_status search(GraphContext& map, Vertex start, CostRow& row) const {
    return flood(map, start, row, kNoCost);
  }

 private:
  struct Target {
    Vertex vertex;
    uint32_t index;
  };

  /// No target that costs more than `bound`, which `result` may lower, matters.
  template <class Result>
  pf_status flood(GraphContext& map, Vertex start, Result& result, const Cost& bound) const {
    auto left = std::ranges::count_if(
        targets_, [&](Target target) { return map.reach(start, target.vertex) != Reach::kNo; });
    const Cost scale = map.graph().cost_scale;
    map.search.flood(map.graph().view, start, [&](Vertex vertex, Cost cost) {
      // In whole weights, so that targets tie however many free arcs lead to them.
      if (scale > 1) cost -= cost % scale;
      for (auto target = std::ranges::lower_bound(targets_, vertex, {}, &Target::vertex);
           target != targets_.end() && target->vertex == vertex; ++target, --left) {
        result.offer(target->index, cost);
      }
      return left > 0 && cost <= bound;
    });
    return PF_OK;
  }

  List<Target> targets_;
};

}  // namespace pf::rt
