// A vertex's label holds the vertices that an upward search reaches at their true cost. Every true
// cost is that of a path that climbs and then comes down.
#include "compiler/index/ch/label_forecast.hpp"

#include <map>
#include <ranges>
#include <unordered_map>

#include "compiler/base/random.hpp"

namespace pf::compiler {
namespace {

constexpr int kSampledLabels = 16;

class LabelSampler {
 public:
  explicit LabelSampler(const Contraction& contraction)
      : order_(contraction.order), upward_(contraction.upward), rank_of_(order_.size()) {
    for (uint32_t rank = 0; rank < order_.size(); ++rank) rank_of_[order_[rank]] = rank;
  }

  size_t label_size(Side side, uint32_t root) const {
    // By rank. Arcs only lead up, so each cost is final when the loop comes to it.
    std::map<uint32_t, Cost> climbs{{root, 0}};
    for (const auto& [rank, cost] : climbs) {
      for (const Edge& edge : upward_.at(side, order_[rank])) {
        Cost& known = climbs.try_emplace(rank_of_[edge.head], kNoCost).first->second;
        known = std::min(known, cost + edge.cost);
      }
    }
    // On a directed graph this misses descents by way of vertices that no climb reaches.
    std::unordered_map<Vertex, Cost> least;
    size_t size = 0;
    for (const auto& [rank, cost] : climbs | std::views::reverse) {
      const Vertex vertex = order_[rank];
      Cost descent = kNoCost;
      for (const Edge& edge : upward_.at(opposite(side), vertex)) {
        if (const auto above = least.find(edge.head); above != least.end())
          descent = std::min(descent, above->second + edge.cost);
      }
      size += cost < descent ? 1 : 0;
      least[vertex] = std::min(cost, descent);
    }
    return size;
  }

 private:
  const std::vector<Vertex>& order_;
  const EdgeLists& upward_;
  std::vector<uint32_t> rank_of_;
};

}  // namespace

double label_entries_in_order_of(const Contraction& contraction) {
  const size_t count = contraction.order.size();
  if (count == 0) return 0;
  const LabelSampler sampler(contraction);
  Random random(1);
  size_t entries = 0;
  for (int drawn = 0; drawn < kSampledLabels; ++drawn) {
    for (size_t side = 0; side < contraction.upward.side_count; ++side)
      entries += sampler.label_size(static_cast<Side>(side), random.below(count));
  }
  return static_cast<double>(entries * count) / kSampledLabels;
}

}  // namespace pf::compiler
