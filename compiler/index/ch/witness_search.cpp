#include "compiler/index/ch/witness_search.hpp"

namespace pf::compiler {
namespace {

constexpr uint64_t kWorkPerWitnessVertex = 40;
constexpr uint64_t kWorkPerWitnessEdge = 3;
constexpr uint64_t kWorkPerShortcut = 30;
// How many of a crowded vertex's cheapest edges a search follows.
constexpr size_t kCrowdedEdges = 16;

}  // namespace

WitnessSearch::WitnessSearch(const EdgeLists& graph, const std::vector<uint8_t>& leaving)
    : graph_(graph), leaving_(leaving), heap_(leaving.size()), keys_(leaving.size(), kNoCost) {}

void WitnessSearch::find_shortcuts(Vertex vertex, const Edge& entry, uint32_t patience,
                                   std::vector<Shortcut>& shortcuts) {
  targets_.clear();
  for (const Edge& exit : graph_.at(kForward, vertex)) {
    if (graph_.side_count == 1 && &exit == &entry) break;
    if (exit.head != entry.head) targets_.push_back({2 * (entry.cost + exit.cost), &exit});
  }
  if (targets_.empty()) return;

  work_ += kWorkPerWitnessEdge * targets_.size();
  search(vertex, entry.head, patience);
  for (const auto& [key, exit] : targets_) {
    if (keys_[exit->head] <= key) continue;
    work_ += kWorkPerShortcut;
    shortcuts.push_back({entry.head, {key / 2, exit->head, vertex, entry.hops + exit->hops}});
  }
  for (const Vertex reached : reached_) keys_[reached] = kNoCost;
  reached_.clear();
  heap_.clear();
}

void WitnessSearch::search(Vertex vertex, Vertex source, uint32_t patience) {
  keys_[vertex] = keys_[source] = 0;  // Nothing improves on zero, so `vertex` is never entered.
  reached_ = {vertex, source};
  heap_.push_or_lower(source, 0);
  for (; !heap_.empty() && patience > 0; --patience) {
    auto [key, tail] = heap_.pop();
    while (keys_[targets_.back().exit->head] <= targets_.back().key) {
      targets_.pop_back();
      if (targets_.empty()) return;
    }
    const Key bound = targets_.back().key;
    if (key >= bound) return;
    // Two vertices of one round must not each count on a tied path through the other.
    if (leaving_[tail] != 0 && tail < vertex) key |= 1;
    std::span<const Edge> edges = graph_.at(kForward, tail);
    if (edges.size() > kCrowdedDegree) {
      relax_targets(tail, key);
      edges = edges.first(kCrowdedEdges);
    }
    size_t followed = 0;
    for (; followed < edges.size() && key + 2 * edges[followed].cost <= bound; ++followed)
      relax(edges[followed].head, key + 2 * edges[followed].cost);
    work_ += kWorkPerWitnessVertex + kWorkPerWitnessEdge * followed;
  }
}

inline void WitnessSearch::relax(Vertex head, Key offer) {
  if (offer >= keys_[head]) return;
  if (keys_[head] == kNoCost) reached_.push_back(head);
  keys_[head] = offer;
  heap_.push_or_lower(head, offer);
}

// Finds the edges from a crowded vertex to the targets in the targets' own, shorter lists.
void WitnessSearch::relax_targets(Vertex tail, Key key) {
  for (const Target& target : targets_) {
    const std::vector<Edge>& entries = graph_.at(kBackward, target.exit->head);
    if (entries.size() > kCrowdedDegree) continue;
    work_ += entries.size();
    const auto entry = std::ranges::find(entries, tail, &Edge::head);
    if (entry != entries.end()) relax(target.exit->head, key + 2 * entry->cost);
  }
}

}  // namespace pf::compiler
