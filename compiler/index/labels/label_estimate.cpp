#include <bit>
#include <cmath>

#include "compiler/index/labels/region_labels.hpp"

namespace pf::compiler {
namespace {

// On the benchmark maps, entries lead to between half and all of the tree nodes.
constexpr double kNodesKept = 0.7;

double field_bytes(uint64_t largest) {
  return std::ceil(static_cast<double>(std::bit_width(largest)) / 8);
}

double cost_bytes(const HubLabels& labels) {
  Cost furthest = 0;
  for (const Tree& tree : labels.trees[kForward]) furthest = std::max(furthest, tree.back().cost);
  return field_bytes(furthest);
}

}  // namespace

LabelEstimate estimate_labels(const HubLabels& labels, const RegionLabels& sample, size_t sampled,
                              size_t region_count) {
  if (sampled == 0) return {};
  double entries = 0;
  double masks = 0;
  for (const std::vector<RegionLabel>& regions : sample.regions) {
    for (const RegionLabel& region : regions) {
      entries += static_cast<double>(region.entries.size()) / static_cast<double>(sampled);
      masks += static_cast<double>(region.masks.size()) / static_cast<double>(sampled);
    }
  }
  const double id = field_bytes(labels.hubs.size());
  const double regions =
      static_cast<double>(region_count) * (entries * (2 * id + 1) + masks * sizeof(uint64_t));
  const double trees =
      kNodesKept * static_cast<double>(labels.entry_count) * (2 * id + cost_bytes(labels));
  return {static_cast<uint64_t>(regions + trees), entries / static_cast<double>(labels.side_count)};
}

LabelEstimate estimate_vertex_labels(const HubLabels& labels) {
  const auto entries = static_cast<double>(labels.entry_count);
  const auto lists = static_cast<double>(labels.hubs.size() * labels.side_count);
  const double bytes = entries * (4 * field_bytes(labels.hubs.size()) + cost_bytes(labels)) +
                       lists * 2 * sizeof(uint32_t);
  return {static_cast<uint64_t>(bytes), entries / lists};
}

}  // namespace pf::compiler
