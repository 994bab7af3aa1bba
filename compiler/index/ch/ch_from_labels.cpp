// A vertex has an upward arc to each hub of its label that no other of them lies on the way to
// (Abraham, Delling, Goldberg and Werneck, "Hierarchical Hub Labelings for Shortest Paths", 2012).
#include "compiler/index/ch/ch_from_labels.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <ranges>

namespace pf::compiler {
namespace {

using CostTables = tbb::enumerable_thread_specific<std::vector<Cost>>;

// An arc is marked as skipping its own tail if it is not one of the graph's.
std::vector<Edge> upward_arcs(const HubLabels& labels, Side side, Vertex vertex,
                              std::vector<Cost>& to_hub) {
  const std::vector<LabelEntry>& label = labels.label(side, vertex);
  const auto above = std::span(label).first(label.size() - 1);
  for (const LabelEntry& entry : above) to_hub[entry.hub] = entry.cost;
  std::vector<Edge> arcs;
  // Lower hubs first, so that each arc is known before the hubs that it leads on to.
  for (const LabelEntry& entry : above | std::views::reverse) {
    if (to_hub[entry.hub] == kNoCost) continue;
    const Vertex head = labels.hubs[entry.hub];
    const bool is_direct = labels.trees[side][entry.hub][entry.node].parent == 0;
    arcs.push_back({entry.cost, head, is_direct ? kNoVertex : vertex, 1});
    for (const LabelEntry& onward : labels.label(side, head)) {
      if (entry.cost + onward.cost <= to_hub[onward.hub]) to_hub[onward.hub] = kNoCost;
    }
  }
  std::ranges::sort(arcs, {}, [](const Edge& arc) { return std::pair(arc.cost, arc.head); });
  return arcs;
}

// Every shortcut is two arcs that meet at a vertex below both its ends.
void find_skipped(EdgeLists& upward, Side side, CostTables& tables) {
  const auto count = static_cast<Vertex>(upward.sides[side].size());
  std::vector<std::vector<Arc>> below(count);
  for (Vertex low = 0; low < count; ++low) {
    for (const Edge& arc : upward.at(opposite(side), low))
      below[arc.head].push_back({low, arc.cost});
  }
  std::vector<std::vector<Edge>> found = upward.sides[side];
  tbb::parallel_for(Vertex{0}, count, [&](Vertex tail) {
    std::vector<Cost>& place_of = tables.local();
    std::vector<Edge>& arcs = found[tail];
    for (size_t place = 0; place < arcs.size(); ++place) place_of[arcs[place].head] = place;
    for (const Arc& down : below[tail]) {
      for (const Edge& up : upward.at(side, down.head)) {
        if (place_of[up.head] == kNoCost) continue;
        Edge& arc = arcs[place_of[up.head]];
        if (arc.skipped == tail && arc.cost == down.cost + up.cost) arc.skipped = down.head;
      }
    }
    for (const Edge& arc : arcs) place_of[arc.head] = kNoCost;
  });
  upward.sides[side] = std::move(found);
}

}  // namespace

Contraction ch_from_labels(const HubLabels& labels) {
  const auto count = static_cast<Vertex>(labels.hubs.size());
  Contraction result{{labels.hubs.rbegin(), labels.hubs.rend()}, {labels.side_count}};
  CostTables tables(std::vector(count, kNoCost));
  for (size_t side = 0; side < labels.side_count; ++side) {
    result.upward.sides[side].resize(count);
    tbb::parallel_for(Vertex{0}, count, [&](Vertex vertex) {
      result.upward.sides[side][vertex] =
          upward_arcs(labels, static_cast<Side>(side), vertex, tables.local());
    });
  }
  for (size_t side = 0; side < labels.side_count; ++side) {
    find_skipped(result.upward, static_cast<Side>(side), tables);
  }
  return result;
}

}  // namespace pf::compiler
