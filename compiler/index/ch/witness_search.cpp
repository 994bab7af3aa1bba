#include "compiler/index/ch/witness_search.hpp"

namespace pf::compiler {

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

  search(vertex, entry.head, patience);
  for (const auto& [key, exit] : targets_) {
    if (keys_[exit->head] <= key) continue;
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
    for (const Edge& edge : graph_.at(kForward, tail)) {
      const Key offer = key + 2 * edge.cost;
      if (offer > bound) break;
      if (offer >= keys_[edge.head]) continue;
      if (keys_[edge.head] == kNoCost) reached_.push_back(edge.head);
      keys_[edge.head] = offer;
      heap_.push_or_lower(edge.head, offer);
    }
  }
}

}  // namespace pf::compiler
