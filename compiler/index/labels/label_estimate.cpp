#include <bit>
#include <cmath>

#include "compiler/index/labels/region_labels.hpp"

namespace pf::compiler {
namespace {

// On the benchmark maps, entries lead to between half and all of the tree nodes.
constexpr double kNodesKept = 0.7;

// A row is packed to the bit, and then rounded up to whole bytes.
double row_bytes(std::initializer_list<uint64_t> largest_values) {
  double bits = 0;
  for (const uint64_t largest : largest_values)
    bits += static_cast<double>(std::bit_width(largest));
  return std::ceil(bits / 8);
}

struct Largest {
  Cost cost = 0;
  uint64_t node = 0;

  explicit Largest(const HubLabels& labels) {
    for (const Tree& tree : labels.trees[kForward]) {
      cost = std::max(cost, tree.back().cost);
      node = std::max<uint64_t>(node, tree.size() - 1);
    }
  }
};

}  // namespace

LabelEstimate estimate_labels(const HubLabels& labels, const RegionLabels& sample, size_t sampled,
                              size_t region_count) {
  if (sampled == 0) return {};
  double entries = 0;
  double masks = 0;
  Work work = 0;
  uint64_t last_mask = 0;
  for (const std::vector<RegionLabel>& regions : sample.regions) {
    for (const RegionLabel& region : regions) {
      entries += static_cast<double>(region.entries.size()) / static_cast<double>(sampled);
      work += static_cast<Work>(region.work) / static_cast<double>(sampled);
      last_mask = std::max<uint64_t>(last_mask, region.masks.size());
      masks += static_cast<double>(region.masks.size()) / static_cast<double>(sampled);
    }
  }
  const uint64_t last_hub = labels.hubs.size();
  const Largest largest(labels);
  const double regions =
      static_cast<double>(region_count) *
      (entries * row_bytes({last_hub, largest.node, last_mask}) + masks * sizeof(uint64_t));
  const double trees = kNodesKept * static_cast<double>(labels.entry_count) *
                       row_bytes({last_hub, largest.cost, largest.node});
  return {static_cast<uint64_t>(regions + trees), entries / static_cast<double>(labels.side_count),
          work * static_cast<double>(region_count)};
}

uint64_t vertex_label_entry_bytes(uint64_t vertex_count) {
  return static_cast<uint64_t>(row_bytes({vertex_count, vertex_count, UINT8_MAX}) +
                               row_bytes({vertex_count, vertex_count}));
}

LabelEstimate estimate_vertex_labels(const HubLabels& labels) {
  const auto entries = static_cast<double>(labels.entry_count);
  const auto lists = static_cast<double>(labels.hubs.size() * labels.side_count);
  const uint64_t last_hub = labels.hubs.size() - 1;
  const Largest largest(labels);
  const double bytes = entries * (row_bytes({last_hub, largest.node, largest.cost}) +
                                  row_bytes({last_hub, largest.node})) +
                       lists * 2 * sizeof(uint32_t);
  return {static_cast<uint64_t>(bytes), entries / lists};
}

}  // namespace pf::compiler
