#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/base/hub_cost.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/labels/labels.hpp"

namespace pf::rt {

/// Where the best path between two labels peaks, as a row in each side's trees.
struct Meeting {
  Cost cost = kNoCost;
  std::array<uint32_t, 2> nodes{};
};

/// Finds the hub where two labels meet, for any kind of map. An `End` is a query point, with:
///   uint32_t region() const;
///   bool sees(uint64_t view) const;
///   Cost cost_to(Vertex vertex) const;
class LabelSearch {
 public:
  /// `labels` must outlive this.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, const Labels& labels);

  /// Starts loading a region's label, for a query that will soon read it.
  void expect(Side side, uint32_t region) const {
    const LabelSide& label = labels_->sides[side];
    const uint8_t* entries = label.hub.bytes + label.first_entry[region] * label.hub.stride;
    for (size_t line = 0; line < 4; ++line) prefetch(entries + 64 * line);
    prefetch(label.views.data() + label.first_view[region]);
  }

  /// No path between the ends may cost less than `separation`.
  template <class End>
  Meeting meet(const End& start, const End& goal, Cost separation);
  /// For a graph, whose regions are its vertices.
  Meeting meet_vertices(Vertex start, Vertex goal);

  /// Calls `visit(vertex)` from a meeting's node up to its hub, until that returns false.
  template <class Visit>
  bool climb(Side side, const Meeting& meeting, Visit visit) const {
    const Column vertex = labels_->sides[side].vertex;
    const Column rows_to_parent = labels_->sides[side].rows_to_parent;
    for (uint32_t node = meeting.nodes[side]; visit(vertex.id(node));) {
      // Trees are laid out by heavy paths, so the parent is mostly the row before. As a branch
      // this lets the processor run ahead, instead of waiting for each load.
      const uint32_t rows = rows_to_parent.id(node--);
      if (rows == 1) continue;
      if (rows == 0) return true;
      node -= rows - 1;
    }
    return false;
  }
  /// The vertices of a meeting's path, from the start's side. False if `path` is too short.
  [[nodiscard]] bool unpack(const Meeting& meeting, List<Vertex>& path) const;

  /// Lists each hub of an end once. `hubs` has room for the longest label.
  template <class End>
  void list_hubs(Side side, const End& end, List<HubCost>& hubs);
  void list_vertex_hubs(Side side, Vertex vertex, List<HubCost>& hubs) const;

 private:
  struct Entry {
    uint32_t hub;
    uint32_t node;
  };
  static constexpr Cost kUnused = kNoCost + 1;

  template <class End>
  std::span<Entry> entries_in_view(Side side, const End& end, uint32_t hub_limit);
  template <class Keep>
  static std::span<Entry> filter(std::span<Entry> entries, Keep keep) {
    size_t kept = 0;
    for (const Entry entry : entries) {
      entries[kept] = entry;
      kept += static_cast<size_t>(keep(entry));
    }
    return entries.first(kept);
  }

  const Labels* labels_ = nullptr;
  Buffer<Cost> hub_costs_;  ///< kUnused between queries.
  Buffer<uint32_t> hub_nodes_;
  std::array<Buffer<Entry>, 2> entries_;
  Buffer<Entry> shared_;
};

template <class End>
std::span<LabelSearch::Entry> LabelSearch::entries_in_view(Side side, const End& end,
                                                           uint32_t hub_limit) {
  const LabelSide& label = labels_->sides[side];
  const uint32_t region = end.region();
  const uint64_t* views = label.views.data() + label.first_view[region];
  Entry* const first = entries_[side].data();
  Entry* out = first;
  const Column hubs = label.hub;
  const Column nodes = label.node;
  const Column details = label.detail;
  for (size_t row = label.first_entry[region], stop = label.first_entry[region + 1]; row < stop;
       ++row) {
    const uint32_t hub = hubs.id(row);
    if (hub >= hub_limit) break;
    *out = {hub, nodes.id(row)};
    out += static_cast<size_t>(end.sees(views[details[row]]));
  }
  return {first, out};
}

// Nodes lie all over memory, so only those of hubs that both ends have are read.
template <class End>
Meeting LabelSearch::meet(const End& start, const End& goal, Cost separation) {
  const uint32_t hub_limit = labels_->hubs_that_matter(separation);
  Cost* const costs = hub_costs_.data();
  uint32_t* const nodes = hub_nodes_.data();

  const std::span<Entry> from_start = entries_in_view(kForward, start, hub_limit);
  for (const Entry& entry : from_start) costs[entry.hub] = kNoCost;
  const std::span<Entry> to_goal = filter(entries_in_view(kBackward, goal, hub_limit),
                                          [&](Entry entry) { return costs[entry.hub] != kUnused; });
  const LabelSide& backward = labels_->sides[kBackward];
  for (const Entry& entry : to_goal) {
    const uint32_t node = backward.first_node[entry.hub] + entry.node;
    const Cost cost = backward.cost[node] + goal.cost_to(backward.vertex.id(node));
    nodes[entry.hub] = choose(cost < costs[entry.hub], node, nodes[entry.hub]);
    costs[entry.hub] = std::min(costs[entry.hub], cost);
  }

  Entry* shared_end = shared_.data();
  for (const Entry& entry : from_start) {
    *shared_end = entry;
    shared_end += static_cast<size_t>(costs[entry.hub] < kNoCost);
  }
  const LabelSide& forward = labels_->sides[kForward];
  Cost least = kNoCost;
  uint64_t best = 0;
  for (const Entry& entry : std::span(shared_.data(), shared_end)) {
    const uint32_t node = forward.first_node[entry.hub] + entry.node;
    const Cost cost =
        forward.cost[node] + start.cost_to(forward.vertex.id(node)) + costs[entry.hub];
    best = choose(cost < least, uint64_t{entry.hub} << 32 | node, best);
    least = std::min(least, cost);
  }
  for (const Entry& entry : from_start) costs[entry.hub] = kUnused;
  if (least == kNoCost) return {};
  return {least, {static_cast<uint32_t>(best), nodes[best >> 32]}};
}

template <class End>
void LabelSearch::list_hubs(Side side, const End& end, List<HubCost>& hubs) {
  const LabelSide& label = labels_->sides[side];
  hubs.clear();
  for (const Entry& entry : entries_in_view(side, end, labels_->hub_count())) {
    const uint32_t node = label.first_node[entry.hub] + entry.node;
    const Cost cost = label.cost[node] + end.cost_to(label.vertex.id(node));
    if (hubs.empty() || hubs.back().hub != entry.hub) hubs.push({entry.hub, cost});
    hubs.back().cost = std::min(hubs.back().cost, cost);
  }
}

}  // namespace pf::rt
