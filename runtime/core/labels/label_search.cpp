#include "runtime/core/labels/label_search.hpp"

namespace pf::rt {

bool LabelSearch::allocate(const pf_allocator& allocator, const Labels& labels) {
  labels_ = &labels;
  places_used_ = 0;
  const bool has_masks = !labels.sides[kForward].first_mask.empty();
  // A usual label has about a third of the entries of the longest, and a mask for every six.
  const size_t usual_entries = std::min<size_t>(labels.longest_label / 3, 200);
  usual_entry_bytes_ = usual_entries * labels.sides[kForward].hub.stride + kCacheLine;
  usual_mask_bytes_ = has_masks ? usual_entries / 6 * sizeof(uint64_t) + 2 * kCacheLine : 0;
  for (const Side side : {kForward, kBackward}) {
    filters_[side] = MaskFilter(labels.sides[side]);
    if (!entries_[side].allocate(allocator, 1 + labels.longest_label + kFilterSlack, {kNoHub, 0}))
      return false;
  }
  return seen_.allocate(allocator, labels.longest_label) &&
         bounds_.allocate(allocator, labels.longest_label) &&
         hub_costs_.allocate(allocator, has_masks ? 0 : labels.hub_count(), kNoCost) &&
         places_.allocate(allocator, labels.hub_count(), 0);
}

void LabelSearch::expect_batch(size_t query_count) const {
  expect_table(std::span(places_.data(), places_.size()), query_count);
  expect_table(labels_->hubs_by_separation, query_count);
  expect_table(labels_->sides[kForward].first_node, query_count);
}

void LabelSearch::expect_climb(std::array<uint32_t, 2>& nodes) const {
  for (const Side side : {kForward, kBackward}) {
    const BitColumn rows_to_parent = labels_->sides[side].rows_to_parent;
    uint32_t node = nodes[side];
    uint32_t rows = 0;
    while ((rows = rows_to_parent.id(node)) == 1 && nodes[side] - node < kNearRows) --node;
    nodes[side] = node - rows;
  }
  expect_nodes(nodes);
}

Meeting LabelSearch::meet_vertices(Vertex start, Vertex goal) {
  const LabelSide& forward = labels_->sides[kForward];
  const LabelSide& backward = labels_->sides[kBackward];
  const uint32_t start_begin = forward.first_entry[start];
  const uint32_t start_end = forward.first_entry[start + 1];
  const uint32_t goal_begin = backward.first_entry[goal];
  const uint32_t goal_end = backward.first_entry[goal + 1];

  expect_label(kBackward, goal);

  Cost* const costs = hub_costs_.data();
  uint32_t* const rows = places_.data();
  const BitColumn start_hubs = forward.hub;
  const BitColumn start_costs = forward.detail;
  for (uint32_t row = start_begin; row < start_end; ++row) {
    const uint64_t hub = start_hubs[row];
    costs[hub] = start_costs[row];
    rows[hub] = row;
  }
  Cost least = kNoCost;
  uint32_t best = 0;
  for (uint32_t row = goal_begin; row < goal_end; ++row) {
    const Cost cost = costs[backward.hub[row]] + backward.detail[row];
    best = choose(cost < least, row, best);
    least = std::min(least, cost);
  }
  for (uint32_t row = start_begin; row < start_end; ++row) costs[start_hubs[row]] = kNoCost;
  if (least == kNoCost) return {};

  const uint32_t hub = backward.hub.id(best);
  return {least,
          {forward.first_node[hub] + forward.node.id(rows[hub]),
           backward.first_node[hub] + backward.node.id(best)}};
}

bool LabelSearch::unpack(const Meeting& meeting, List<Vertex>& path) const {
  const auto append = [&](Vertex vertex) { return path.try_push(vertex); };
  path.clear();
  if (!climb(kForward, meeting, append)) return false;
  path.pop();  // The other side ends at the hub too.
  const size_t hub = path.size();
  if (!climb(kBackward, meeting, append)) return false;
  std::reverse(path.begin() + hub, path.end());
  return true;
}

void LabelSearch::list_vertex_hubs(Side side, Vertex vertex, List<HubCost>& hubs) const {
  const LabelSide& label = labels_->sides[side];
  hubs.clear();
  for (uint32_t row = label.first_entry[vertex]; row < label.first_entry[vertex + 1]; ++row) {
    hubs.push({label.hub.id(row), label.detail[row]});
  }
}

}  // namespace pf::rt
