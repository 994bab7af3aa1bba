#include "runtime/core/labels/read_labels.hpp"

#include "schema/labels_generated.h"

namespace pf::rt {
namespace {

bool entries_are_sound(const LabelSide& side, uint32_t longest_label) {
  const size_t hub_count = side.first_node.size() - 1;
  const uint64_t node_count = side.first_node.back();
  if (side.node.mask > UINT32_MAX) return false;
  for (size_t region = 0; region + 1 < side.first_entry.size(); ++region) {
    const size_t begin = side.first_entry[region];
    const size_t end = side.first_entry[region + 1];
    if (end - begin > longest_label) return false;
    const uint64_t detail_limit = side.first_mask.empty()
                                      ? kCostLimit
                                      : side.first_mask[region + 1] - side.first_mask[region];
    if (!side.first_mask.empty() && detail_limit > longest_label) return false;
    for (size_t row = begin; row < end; ++row) {
      const uint64_t hub = side.hub[row];
      if (hub >= hub_count || side.detail[row] >= detail_limit ||
          side.first_node[static_cast<size_t>(hub)] + side.node[row] >= node_count) {
        return false;
      }
    }
  }
  return true;
}

bool nodes_are_sound(const LabelSide& side, size_t vertex_count) {
  const size_t count = side.first_node.back();
  for (size_t row = 0; row < count; ++row) {
    if (side.rows_to_parent[row] > row || side.vertex[row] >= vertex_count ||
        side.cost[row] >= kCostLimit)
      return false;
  }
  return true;
}

bool read_side(const schema::LabelSide& stored, LabelShape shape, size_t hub_count, bool trusted,
               LabelSide& side) {
  return bind_lists(stored.first_entry(), shape.region_count, trusted, side.first_entry) &&
         bind_bit_records(stored.entries(), side.first_entry.back(),
                          {&side.hub, &side.node, &side.detail}) &&
         bind_lists(stored.first_node(), hub_count, trusted, side.first_node) &&
         bind_bit_records(stored.nodes(), side.first_node.back(),
                          {&side.vertex, &side.cost, &side.rows_to_parent}) &&
         (!shape.has_masks ||
          (bind_lists(stored.first_mask(), shape.region_count, trusted, side.first_mask) &&
           bind_array(stored.masks(), side.masks) &&
           side.masks.size() == side.first_mask.back() + uint64_t{kMaskPadding}));
}

}  // namespace

bool read_labels(const SectionBytes& section, LabelShape shape, Labels& labels) {
  const auto* stored = section.root<schema::Labels>();
  if (stored == nullptr || stored->sides()->size() == 0 || stored->sides()->size() > 2)
    return false;
  labels.longest_label = stored->longest_label();
  labels.separation_shift = stored->separation_shift();
  if (!bind_array(stored->hubs_by_separation(), labels.hubs_by_separation) ||
      labels.hubs_by_separation.empty() || labels.separation_shift >= 64 ||
      labels.longest_label > section.bytes.size()) {
    return false;
  }
  const size_t hub_count = stored->sides()->Get(0)->first_node()->size() - size_t{1};
  for (uint32_t index = 0; index < stored->sides()->size(); ++index) {
    LabelSide& side = labels.sides[index];
    // Rows may have no bytes, so only this bounds the time that checking them takes.
    if (!read_side(*stored->sides()->Get(index), shape, hub_count, section.trusted, side) ||
        std::max(side.first_entry.back(), side.first_node.back()) > section.bytes.size()) {
      return false;
    }
    if (!section.trusted && (!entries_are_sound(side, labels.longest_label) ||
                             !nodes_are_sound(side, shape.vertex_count))) {
      return false;
    }
  }
  if (stored->sides()->size() == 1) labels.sides[kBackward] = labels.sides[kForward];
  return true;
}

}  // namespace pf::rt
