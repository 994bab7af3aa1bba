// Answers a query from hub labels. Each end of the query lies in a region, whose label lists hubs,
// and some best path between any two points passes a hub that both their labels have. So nothing is
// searched. The query keeps the entries that its own point may use, finds the hubs that both ends
// share, and takes the one with the least sum of costs. The path is read by climbing that hub's
// shortest-path tree from both sides.
//
// The labels are shared and read-only. A LabelSearch owns the scratch memory of one thread. This
// follows Abraham, Delling, Goldberg and Werneck, "Hierarchical Hub Labelings for Shortest Paths".
// docs/labels.md has the whole method.
#pragma once

#include "runtime/base/buffer.hpp"
#include "runtime/core/hub_cost.hpp"
#include "runtime/core/labels/label_filter.hpp"

namespace pf::rt {

/// The best path between two labels: its cost, and the tree node at which each end joins it.
struct Meeting {
  Cost cost = kNoCost;
  std::array<uint32_t, 2> nodes{};
};

/// Finds the hub where two labels meet, for any kind of map. An `End` is a query point, with:
///   uint32_t region() const;
///   bool sees(uint64_t mask) const;  or, if a mask has a bit a point,  uint32_t mask_bit() const;
///   Cost cost_to(Vertex vertex) const;
///   static constexpr bool kBoundsCost;  Optional: whether no walk there beats `cost_to`.
class LabelSearch {
 public:
  /// `labels` must outlive this.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, const Labels& labels);

  /// Starts loading a region's label, for a query that will soon read it.
  void expect(Side side, uint32_t region) const {
    const LabelSide& label = labels_->sides[side];
    const uint8_t* entries = label.hub.bytes + label.first_entry[region] * label.hub.stride;
    for (size_t line = 0; line < 10; ++line) prefetch(entries + 64 * line);
    for (size_t line = 0; line < 3; ++line)
      prefetch(label.masks.data() + label.first_mask[region] + 8 * line);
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
  static constexpr uint32_t kNoHub = UINT32_MAX;
  /// With more shared hubs than this, it pays to rule most out before reading their nodes.
  static constexpr size_t kManyHubs = 40;

  /// Lowers `meeting` by the paths through the hubs of these entries of the goal's.
  template <class End>
  void try_hubs(std::span<const LabelEntry> shared, const End& start, const End& goal,
                Meeting& meeting) const;
  /// Tries the hub nearest the straight line, and keeps only those that could then do better.
  template <class End>
  std::span<LabelEntry> drop_detours(std::span<LabelEntry> shared, const End& start,
                                     const End& goal, Meeting& meeting);

  /// Valid until the next call for that side.
  template <class End>
  std::span<LabelEntry> visible_entries(Side side, const End& end, uint32_t hub_limit) {
    LabelEntry* const first = entries_[side].data() + 1;
    if constexpr (requires { end.mask_bit(); }) {
      return {first, filters_[side](end.region(), hub_limit, end.mask_bit(), seen_.data(), first)};
    } else {
      const auto sees = [&](uint64_t mask) { return end.sees(mask); };
      return {first, filter_label(labels_->sides[side], end.region(), hub_limit, sees, seen_.data(),
                                  first)};
    }
  }

  const Labels* labels_ = nullptr;
  std::array<MaskFilter, 2> filters_;
  /// The entries that each end may use. Entry 0 is a sentinel that matches no hub, so a backward
  /// scan needs no bounds check.
  std::array<Buffer<LabelEntry>, 2> entries_;
  /// For each hub, where it last stood in the start's entries. A place counts only if the entry
  /// there has that hub, so nothing needs clearing between queries.
  Buffer<uint32_t> places_;
  Buffer<bool> seen_;       ///< For each visibility mask of a region, whether the point is in it.
  Buffer<Cost> bounds_;     ///< For each shared entry, a lower bound on a path through its hub.
  Buffer<Cost> hub_costs_;  ///< On a graph, the start's cost to each hub; otherwise kNoCost.
};

// Nodes lie all over memory, so only those of hubs that both ends have are read.
template <class End>
Meeting LabelSearch::meet(const End& start, const End& goal, Cost separation) {
  const uint32_t hub_limit = labels_->hubs_that_matter(separation);
  const size_t count = visible_entries(kForward, start, hub_limit).size();
  const std::span<LabelEntry> to_goal = visible_entries(kBackward, goal, hub_limit);
  return with_bit_instructions([this, count, to_goal, start, goal, separation] {
    const LabelEntry* const entries = entries_[kForward].data();
    uint32_t* const places = places_.data();
    for (size_t place = 1; place <= count; ++place)
      places[entries[place].hub] = static_cast<uint32_t>(place);
    size_t shared = 0;
    for (const LabelEntry entry : to_goal) {
      const uint32_t place = places[entry.hub];
      to_goal[shared] = entry;
      shared += static_cast<size_t>((place <= count) & (entries[place].hub == entry.hub));
    }

    Meeting meeting;
    // A separation of zero means that links may beat walking.
    const bool prunes =
        requires { requires End::kBoundsCost; } && shared > kManyHubs && separation > 0;
    try_hubs(
        prunes ? drop_detours(to_goal.first(shared), start, goal, meeting) : to_goal.first(shared),
        start, goal, meeting);
    return meeting;
  });
}

template <class End>
void LabelSearch::try_hubs(std::span<const LabelEntry> shared, const End& start, const End& goal,
                           Meeting& meeting) const {
  const LabelSide& forward = labels_->sides[kForward];
  const LabelSide& backward = labels_->sides[kBackward];
  Cost least = meeting.cost;
  uint64_t best = uint64_t{meeting.nodes[kBackward]} << 32 | meeting.nodes[kForward];
  for (const auto [hub, node] : shared) {
    const LabelEntry* entry = entries_[kForward].data() + places_[hub];
    const uint32_t to = backward.first_node[hub] + node;
    const Cost rest = backward.cost[to] + goal.cost_to(backward.vertex.id(to));
    do {
      const uint32_t from = forward.first_node[hub] + entry->node;
      const Cost cost = forward.cost[from] + start.cost_to(forward.vertex.id(from)) + rest;
      best = choose(cost < least, uint64_t{to} << 32 | from, best);
      least = std::min(least, cost);
    } while ((--entry)->hub == hub);
  }
  meeting = {least, {static_cast<uint32_t>(best), static_cast<uint32_t>(best >> 32)}};
}

template <class End>
std::span<LabelEntry> LabelSearch::drop_detours(std::span<LabelEntry> shared, const End& start,
                                                const End& goal, Meeting& meeting) {
  const LabelSide& trees = labels_->sides[kBackward];
  Cost* const bounds = bounds_.data();
  Cost least = kNoCost;
  size_t straightest = 0;
  for (size_t index = 0; index < shared.size(); ++index) {
    const Vertex hub = trees.vertex.id(trees.first_node[shared[index].hub]);
    bounds[index] = start.cost_to(hub) + goal.cost_to(hub);
    straightest = choose(bounds[index] < least, index, straightest);
    least = std::min(least, bounds[index]);
  }
  try_hubs(shared.subspan(straightest, 1), start, goal, meeting);
  size_t kept = 0;
  for (size_t index = 0; index < shared.size(); ++index) {
    shared[kept] = shared[index];
    kept += static_cast<size_t>(bounds[index] < meeting.cost);
  }
  return shared.first(kept);
}

template <class End>
void LabelSearch::list_hubs(Side side, const End& end, List<HubCost>& hubs) {
  const LabelSide& label = labels_->sides[side];
  hubs.clear();
  for (const LabelEntry& entry : visible_entries(side, end, labels_->hub_count())) {
    const uint32_t node = label.first_node[entry.hub] + entry.node;
    const Cost cost = label.cost[node] + end.cost_to(label.vertex.id(node));
    if (hubs.empty() || hubs.back().hub != entry.hub) hubs.push({entry.hub, cost});
    hubs.back().cost = std::min(hubs.back().cost, cost);
  }
}

}  // namespace pf::rt
