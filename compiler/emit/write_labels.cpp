#include "compiler/emit/write_labels.hpp"

#include "runtime/core/labels/labels.hpp"
#include "schema/labels_generated.h"

namespace pf::compiler {
namespace {

constexpr int kSeparationBits = 9;

auto write_side(SectionWriter& writer, const RegionLabels& labels, size_t side) {
  const std::vector<RegionLabel>& regions = labels.regions[side];
  const std::vector<Tree>& trees = labels.trees[side];
  const std::vector<uint32_t> entry_starts =
      list_starts(regions.size(), [&](size_t region) { return regions[region].entries.size(); });
  const std::vector<uint32_t> node_starts =
      list_starts(trees.size(), [&](size_t hub) { return trees[hub].size(); });
  Lists<uint64_t> masks;
  for (const RegionLabel& region : regions) {
    masks.items.insert(masks.items.end(), region.masks.begin(), region.masks.end());
    masks.close_list();
  }
  masks.items.resize(masks.items.size() + rt::kMaskPadding);
  if (!labels.has_masks) masks.first.clear();

  const auto first_entry = writer.array(entry_starts);
  const auto entries = writer.listed_records(
      entry_starts,
      [&](size_t region, size_t index) {
        const RegionEntry& entry = regions[region].entries[index];
        return fields(entry.hub, entry.node, entry.detail);
      },
      Packing::kBits);
  const auto first_node = writer.array(node_starts);
  const auto nodes = writer.listed_records(
      node_starts,
      [&](size_t hub, size_t index) {
        const TreeNode& node = trees[hub][index];
        return fields(node.vertex, labels.has_masks ? node.cost : 0, index - node.parent);
      },
      Packing::kBits);
  const auto first_mask = writer.array(masks.first);
  const auto mask_list = writer.array(masks.items);
  return schema::CreateLabelSide(writer.builder(), first_entry, entries, first_node, nodes,
                                 first_mask, mask_list);
}

std::vector<uint32_t> hubs_by_separation(const std::vector<Cost>& radii, int shift) {
  std::vector<uint32_t> counts;
  for (Cost step = 0; counts.empty() || counts.back() > 0; ++step) {
    const auto end = std::ranges::partition_point(
        radii, [&](Cost radius) { return 2 * radius >= step << shift; });
    counts.push_back(static_cast<uint32_t>(end - radii.begin()));
  }
  return counts;
}

}  // namespace

Section write_labels(RegionLabels labels) {
  arrange_for_queries(labels);
  SectionWriter writer(SectionKind::Labels);
  std::vector<flatbuffers::Offset<schema::LabelSide>> sides;
  uint64_t regions = 0;
  uint64_t entries = 0;
  uint64_t nodes = 0;
  size_t longest = 0;
  for (size_t side = 0; side < labels.side_count; ++side) {
    sides.push_back(write_side(writer, labels, side));
    for (const RegionLabel& region : labels.regions[side]) {
      regions += region.entries.empty() ? 0 : 1;
      entries += region.entries.size();
      longest = std::max(longest, region.entries.size());
    }
    for (const Tree& tree : labels.trees[side]) nodes += tree.size();
  }

  const Cost widest = labels.radii.empty() ? 0 : 2 * labels.radii[0];
  const int shift = std::max(static_cast<int>(std::bit_width(widest)) - kSeparationBits, 0);
  const auto side_list = writer.array(sides);
  const auto counts = writer.array(hubs_by_separation(labels.radii, shift));
  return writer.finish(
      schema::CreateLabels(writer.builder(), side_list, counts, static_cast<uint8_t>(shift),
                           static_cast<uint32_t>(longest)),
      {{"hubs", labels.radii.size()},
       {"labels", regions},
       {"entries", entries},
       {"tree nodes", nodes}});
}

}  // namespace pf::compiler
