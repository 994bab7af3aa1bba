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

#include <utility>

#include "runtime/base/buffer.hpp"
#include "runtime/core/hub_cost.hpp"
#include "runtime/core/labels/label_filter.hpp"

namespace pf::rt {

/// The best path between two labels: its cost, and the tree node at which each end joins it.
struct Meeting {
  Cost cost = kNoCost;
  std::array<uint32_t, 2> nodes{};
};

/// The paths through the hubs that two labels share, before their costs are known.
struct Candidates {
  static constexpr size_t kMost = 64;

  Meeting best;  ///< Of those that have been priced, and taken off the list.
  size_t count = 0;
  std::array<std::array<uint32_t, 2>, kMost> nodes;

  void clear() {
    best = {};
    count = 0;
  }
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

  /// Every query of a batch reads a little of `table`, at places that no stage knows beforehand. If
  /// they would read most of it, it is quicker to load it all, in order.
  template <class T>
  static void expect_table(std::span<T> table, size_t query_count) {
    if (table.size_bytes() / (32 * kCacheLine) < query_count) load_into_cache(table);
  }
  /// Does that for the search's own tables.
  void expect_batch(size_t query_count) const;

  // A query reads these things in turn, and each says where the next is. These calls start
  // loading them, so that other work can be done meanwhile.

  /// Where a region's label lies.
  void expect_bounds(Side side, uint32_t region) const {
    const LabelSide& label = labels_->sides[side];
    prefetch(&label.first_entry[region]);
    if (!label.first_mask.empty()) prefetch(&label.first_mask[region]);
  }
  /// The label itself.
  void expect_label(Side side, uint32_t region) const {
    const LabelSide& label = labels_->sides[side];
    prefetch_range(label.hub.address(label.first_entry[region]), usual_entry_bytes_);
    if (usual_mask_bytes_ > 0)
      prefetch_range(&label.masks[label.first_mask[region]], usual_mask_bytes_);
  }
  /// The same for all of the label, which takes longer to ask for. Not for a graph.
  void expect_whole_label(Side side, uint32_t region) const {
    const LabelSide& label = labels_->sides[side];
    const uint32_t first = label.first_entry[region];
    const size_t bytes = (label.first_entry[region + 1] - first) * label.hub.stride;
    prefetch_range(label.hub.address(first), std::min(bytes, 2 * usual_entry_bytes_) + kCacheLine);
    const uint32_t first_mask = label.first_mask[region];
    const size_t masks = size_t{label.first_mask[region + 1] - first_mask + 7} / 8 * 8;
    prefetch_range(&label.masks[first_mask], masks * sizeof(uint64_t) + kCacheLine);
  }
  /// A node of each side's trees, and those just above it.
  void expect_nodes(std::array<uint32_t, 2> nodes) const {
    for (const Side side : {kForward, kBackward}) {
      prefetch(labels_->sides[side].vertex.address(nodes[side]));
      for (const uint32_t rows : {kNearRows / 2, kNearRows})
        prefetch(labels_->sides[side].vertex.address(nodes[side] - std::min(nodes[side], rows)));
    }
  }
  /// Moves `nodes` up to their parents, and starts loading those.
  void expect_parents(std::array<uint32_t, 2>& nodes) const {
    for (const Side side : {kForward, kBackward})
      nodes[side] -= labels_->sides[side].rows_to_parent.id(nodes[side]);
    expect_nodes(nodes);
  }
  /// For long climbs. Moves `nodes` up through what has been loaded, to the first parents that lie
  /// elsewhere, and starts loading those.
  void expect_climb(std::array<uint32_t, 2>& nodes) const;

  /// No path between the ends may cost less than `separation`.
  template <class End>
  Meeting meet(const End& start, const End& goal, Cost separation) {
    Candidates candidates;
    list_candidates(start, goal, separation, candidates);
    return price(start, goal, candidates);
  }
  /// The first half of `meet`. It starts loading the nodes that the second half reads.
  template <class End>
  void list_candidates(const End& start, const End& goal, Cost separation, Candidates& candidates);
  /// The second half, which empties the list.
  template <class End>
  const Meeting& price(const End& start, const End& goal, Candidates& candidates) const;
  /// For a graph, whose regions are its vertices.
  Meeting meet_vertices(Vertex start, Vertex goal);

  /// Calls `visit(vertex)` from a meeting's node up to its hub, until that returns false.
  template <class Visit>
  bool climb(Side side, const Meeting& meeting, Visit visit) const {
    const BitColumn vertex = labels_->sides[side].vertex;
    const BitColumn rows_to_parent = labels_->sides[side].rows_to_parent;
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
  /// How many rows before a node are loaded with it. Its ancestors mostly lie there.
  static constexpr uint32_t kNearRows = 20;

  /// A row is read as a word, which may lie across two cache lines.
  static void expect_node(const LabelSide& label, uint32_t node) {
    prefetch(label.vertex.address(node));
    prefetch(label.vertex.address(node) + sizeof(uint64_t) - 1);
  }
  /// Adds the paths through the hubs of these entries of the goal's.
  template <class End>
  void add_candidates(std::span<const LabelEntry> shared, const End& start, const End& goal,
                      Candidates& candidates) const;
  /// Tries the hub nearest the straight line, and keeps only those that could then do better.
  template <class End>
  std::span<LabelEntry> drop_detours(std::span<LabelEntry> shared, const End& start,
                                     const End& goal, Candidates& candidates);

  /// Valid until the next call for that side.
  template <class End>
  std::span<LabelEntry> visible_entries(Side side, const End& end, uint32_t hub_limit) {
    LabelEntry* const first = entries_[side].data() + 1;
    if constexpr (requires { end.mask_bit(); }) {
      return {first, filters_[side](end.region(), hub_limit, end.mask_bit(), seen_.data(), first)};
    } else {
      const auto sees = [end](uint64_t mask) { return end.sees(mask); };
      return {first, filters_[side].filter_by(end.region(), hub_limit, sees, seen_.data(), first)};
    }
  }

  const Labels* labels_ = nullptr;
  /// How much of a label to load ahead. The same for all, so that the loops' ends are predicted.
  size_t usual_entry_bytes_ = 0;
  size_t usual_mask_bytes_ = 0;
  std::array<MaskFilter, 2> filters_;
  /// The entries that each end may use. Entry 0 is a sentinel that matches no hub, so a backward
  /// scan needs no bounds check.
  std::array<Buffer<LabelEntry>, 2> entries_;
  /// For each hub, where it last stood in the start's entries. Each query counts on from the places
  /// that those before it used, so nothing needs clearing between them.
  Buffer<uint32_t> places_;
  uint32_t places_used_ = 0;
  Buffer<bool> seen_;       ///< For each visibility mask of a region, whether the point is in it.
  Buffer<Cost> bounds_;     ///< For each shared entry, a lower bound on a path through its hub.
  Buffer<Cost> hub_costs_;  ///< On a graph, the start's cost to each hub; otherwise kNoCost.
};

// Nodes lie all over memory, so only those of hubs that both ends have are read.
template <class End>
void LabelSearch::list_candidates(const End& start, const End& goal, Cost separation,
                                  Candidates& candidates) {
  const uint32_t hub_limit = labels_->hubs_that_matter(separation);
  const size_t count = visible_entries(kForward, start, hub_limit).size();
  const std::span<LabelEntry> to_goal = visible_entries(kBackward, goal, hub_limit);
  const LabelEntry* const entries = entries_[kForward].data();
  uint32_t* const places = places_.data();
  if (places_used_ > UINT32_MAX - count) [[unlikely]] {
    std::ranges::fill(places_, 0);
    places_used_ = 0;
  }
  const uint32_t old_places = places_used_;
  for (uint32_t place = 1; place <= count; ++place) places[entries[place].hub] = old_places + place;
  size_t shared_count = 0;
  for (const LabelEntry entry : to_goal) {
    to_goal[shared_count] = entry;
    shared_count += places[entry.hub] > old_places ? 1 : 0;
  }

  candidates.clear();
  std::span<LabelEntry> shared = to_goal.first(shared_count);
  // A separation of zero means that links may beat walking.
  if (requires { requires End::kBoundsCost; } && shared_count > kManyHubs && separation > 0)
    shared = drop_detours(shared, start, goal, candidates);
  add_candidates(shared, start, goal, candidates);
  places_used_ += static_cast<uint32_t>(count);
}

template <class End>
void LabelSearch::add_candidates(std::span<const LabelEntry> shared, const End& start,
                                 const End& goal, Candidates& candidates) const {
  const LabelSide& forward = labels_->sides[kForward];
  const LabelSide& backward = labels_->sides[kBackward];
  const uint32_t old_places = places_used_;
  size_t count = candidates.count;
  for (const auto [hub, node] : shared) {
    const LabelEntry* entry = entries_[kForward].data() + (places_[hub] - old_places);
    const uint32_t to = backward.first_node[hub] + node;
    const uint32_t first = forward.first_node[hub];
    expect_node(backward, to);
    do {
      const uint32_t from = first + entry->node;
      expect_node(forward, from);
      if (count == Candidates::kMost) [[unlikely]] {
        candidates.count = std::exchange(count, 0);
        price(start, goal, candidates);
      }
      candidates.nodes[count++] = {from, to};
    } while ((--entry)->hub == hub);
  }
  candidates.count = count;
}

template <class End>
const Meeting& LabelSearch::price(const End& start, const End& goal, Candidates& candidates) const {
  const LabelSide& forward = labels_->sides[kForward];
  const LabelSide& backward = labels_->sides[kBackward];
  Cost least = candidates.best.cost;
  auto best = std::bit_cast<uint64_t>(candidates.best.nodes);
  for (const auto& nodes : std::span(candidates.nodes).first(candidates.count)) {
    const auto [from, to] = nodes;
    const Cost cost = forward.cost[from] + start.cost_to(forward.vertex.id(from)) +
                      backward.cost[to] + goal.cost_to(backward.vertex.id(to));
    best = choose(cost < least, std::bit_cast<uint64_t>(nodes), best);
    least = std::min(least, cost);
  }
  candidates.count = 0;
  return candidates.best = {least, std::bit_cast<std::array<uint32_t, 2>>(best)};
}

template <class End>
std::span<LabelEntry> LabelSearch::drop_detours(std::span<LabelEntry> shared, const End& start,
                                                const End& goal, Candidates& candidates) {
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
  add_candidates(shared.subspan(straightest, 1), start, goal, candidates);
  const Cost to_beat = price(start, goal, candidates).cost;
  size_t kept = 0;
  for (size_t index = 0; index < shared.size(); ++index) {
    shared[kept] = shared[index];
    kept += static_cast<size_t>(bounds[index] < to_beat);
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
