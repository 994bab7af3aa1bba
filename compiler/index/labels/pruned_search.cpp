#include "compiler/index/labels/pruned_search.hpp"
#include "runtime/base/vectors.hpp"

namespace pf::compiler {

PrunedSearch::PrunedSearch(const Graph& graph, const HubLabels& labels,
                           const std::vector<uint32_t>& hub_of)
    : graph_(graph),
      labels_(labels),
      hub_of_(hub_of),
      heap_(graph.vertex_count()),
      visits_(graph.vertex_count()),
      root_costs_(graph.vertex_count(), kNoCost) {}

// Whether the labels already give a path of this cost to the root. The hubs that were added last
// are the nearest and the likeliest to, so the scan runs backwards.
bool PrunedSearch::covered(const std::vector<LabelEntry>& label, Cost cost) {
  const auto cover = std::find_if(label.rbegin(), label.rend(), [&](const LabelEntry& entry) {
    return root_costs_[entry.hub] + entry.cost <= cost;
  });
  work_ += kWorkPerTreeVertex + static_cast<uint64_t>(cover - label.rbegin());
  return cover != label.rend();
}

Tree PrunedSearch::grow(Side side, Vertex root) {
  const std::vector<LabelEntry>& root_label = labels_.label(opposite(side), root);
  for (const LabelEntry& entry : root_label) root_costs_[entry.hub] = entry.cost;
  const Lists<Arc>& arcs = graph_.arcs(opposite(side));
  const std::vector<std::vector<LabelEntry>>& labels = labels_.labels[side % labels_.side_count];

  tree_.clear();
  reached_ = {root};
  visits_[root] = {1, 0};
  heap_.push_or_lower(root, 1);
  // Once every queued path has passed a more important hub, nothing more can join the tree.
  for (size_t eligible = 1; eligible > 0;) {
    auto [key, vertex] = heap_.pop();
    eligible -= key & 1;
    // Most of the time goes in waiting for labels, so the likely next one is fetched now.
    if (!heap_.empty()) {
      const Vertex next = heap_.top().node;
      const std::vector<LabelEntry>& label = labels[next];
      for (size_t left = label.size(); left > 0; left -= std::min<size_t>(left, 4))
        rt::prefetch(&label[left - 1]);
      rt::prefetch(arcs.items.data() + arcs.first[next]);
    }
    if (covered(labels[vertex], key / 2)) continue;
    if (hub_of_[vertex] < hub_of_[root]) key &= ~Key{1};
    const auto node = static_cast<uint32_t>(tree_.size());
    if ((key & 1) != 0) tree_.push_back({vertex, visits_[vertex].parent, key / 2});

    work_ += kWorkPerTreeArc * arcs[vertex].size();
    for (const Arc& arc : arcs[vertex]) {
      const Key offer = key + 2 * arc.cost;
      Visit& visit = visits_[arc.head];
      if (offer >= visit.key) continue;
      if (visit.key == kNoCost) reached_.push_back(arc.head);
      eligible += (offer & 1) - (visit.key & 1);
      visit = {offer, node};
      rt::prefetch(&labels[arc.head]);
      heap_.push_or_lower(arc.head, offer);
    }
  }

  heap_.clear();
  for (const Vertex vertex : reached_) visits_[vertex].key = kNoCost;
  for (const LabelEntry& entry : root_label) root_costs_[entry.hub] = kNoCost;
  return tree_;
}

}  // namespace pf::compiler
