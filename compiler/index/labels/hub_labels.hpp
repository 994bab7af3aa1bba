#pragma once

#include <array>
#include <optional>

#include "compiler/base/progress.hpp"
#include "compiler/lower/graph.hpp"

namespace pf::compiler {

/// A node follows its parent. The first is the root, and its own parent.
struct TreeNode {
  Vertex vertex;
  uint32_t parent;
  Cost cost;
};
using Tree = std::vector<TreeNode>;

struct LabelEntry {
  uint32_t hub;   ///< Zero is the most important.
  uint32_t node;  ///< In the hub's tree.
  Cost cost;
};

/// The canonical labels of a graph's vertices: a vertex has a hub if nothing more important lies
/// on any best path between them. Forward costs run from the vertex to the hub.
struct HubLabels {
  size_t side_count = 1;
  std::vector<Vertex> hubs;
  std::array<std::vector<std::vector<LabelEntry>>, 2> labels;  ///< By vertex, ordered by hub.
  std::array<std::vector<Tree>, 2> trees;                      ///< By hub.
  uint64_t entry_count = 0;

  const std::vector<LabelEntry>& label(Side side, Vertex vertex) const {
    return labels[side % side_count][vertex];
  }
};

/// Gives up, with nothing, once it is clear that there would be more than `most_entries`.
std::optional<HubLabels> build_hub_labels(const Graph& graph, uint64_t most_entries,
                                          const Progress::Report& report);

}  // namespace pf::compiler
