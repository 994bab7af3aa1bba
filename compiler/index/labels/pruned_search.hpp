// Dijkstra's search from a new hub, which stops at every vertex whose cost to the hub the existing
// labels already give. This follows Akiba, Iwata and Yoshida, "Fast Exact Shortest-Path Distance
// Queries on Large Networks by Pruned Landmark Labeling".
#pragma once

#include <utility>

#include "compiler/base/node_heap.hpp"
#include "compiler/index/labels/hub_labels.hpp"

namespace pf::compiler {

inline constexpr uint32_t kNoHub = UINT32_MAX;
/// A vertex's work includes what is done with its node afterwards. Reading an entry counts as one.
inline constexpr uint64_t kWorkPerTreeVertex = 120;
inline constexpr uint64_t kWorkPerTreeArc = 2;

/// Grows the tree of best paths that no label covers yet.
class PrunedSearch {
 public:
  /// `hub_of` gives each vertex that has been chosen its place among the hubs.
  PrunedSearch(const Graph& graph, const HubLabels& labels, const std::vector<uint32_t>& hub_of);

  /// The tree also leaves out every path through a hub more important than `root`, even one that is
  /// not in the labels yet. So trees that grow in parallel equal those that would grow one by one.
  Tree grow(Side side, Vertex root);
  /// The work done since the last call.
  uint64_t take_work() { return std::exchange(work_, 0); }

 private:
  /// Twice the cost, plus one unless the path has passed a more important hub.
  using Key = Cost;
  struct Visit {
    Key key = kNoCost;
    uint32_t parent = 0;
  };

  bool covered(const std::vector<LabelEntry>& label, Cost cost);

  const Graph& graph_;
  const HubLabels& labels_;
  const std::vector<uint32_t>& hub_of_;
  NodeHeap heap_;
  std::vector<Visit> visits_;
  std::vector<Vertex> reached_;
  std::vector<Cost> root_costs_;  ///< The root's label as an array: its cost to each hub.
  Tree tree_;
  uint64_t work_ = 0;
};

}  // namespace pf::compiler
