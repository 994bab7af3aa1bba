// Hub labels give each vertex a short list of hubs, with its cost to each, so that any two vertices
// share a hub on a best path between them. Every vertex is a hub, and they are ordered by
// importance: the more best paths a hub lies on, the earlier it comes and the shorter all labels
// are. Each hub in turn grows a tree of the best paths that no earlier hub covers, and joins the
// label of every vertex in that tree. docs/labels.md has the whole method.
#pragma once

#include <array>
#include <optional>

#include "compiler/base/progress.hpp"
#include "compiler/base/work_meter.hpp"
#include "compiler/lower/graph.hpp"

namespace pf::compiler {

/// A node of a hub's shortest-path tree. It comes after its parent in the array. The first node is
/// the root, and is its own parent.
struct TreeNode {
  Vertex vertex;
  uint32_t parent;
  Cost cost;
};
using Tree = std::vector<TreeNode>;

struct LabelEntry {
  uint32_t hub;   ///< The hub's place in order of importance, from zero.
  uint32_t node;  ///< This vertex's node in the hub's tree.
  Cost cost;
};

/// The canonical labels of a graph's vertices: a vertex has a hub if nothing more important lies
/// on any best path between them. Forward costs run from the vertex to the hub.
struct HubLabels {
  size_t side_count = 1;
  std::vector<Vertex> hubs;
  std::array<std::vector<std::vector<LabelEntry>>, 2> labels;  ///< By vertex, ordered by hub.
  std::array<std::vector<Tree>, 2> trees;                      ///< Each hub's tree.
  uint64_t entry_count = 0;

  const std::vector<LabelEntry>& label(Side side, Vertex vertex) const {
    return labels[side % side_count][vertex];
  }
};

/// About what labelling a graph of this shape takes, if it can be drawn on the ground.
Work usual_labelling_work(size_t vertex_count, double mean_degree);

/// Returns nothing once it is clear that there would be more than `most_entries` entries, or
/// `meter` refuses the work. With a limited meter it goes by forecasts, and so gives up early.
/// Those allow for `work_per_entry`, which the caller will go on to spend on the labels.
std::optional<HubLabels> build_hub_labels(const Graph& graph, uint64_t most_entries,
                                          WorkMeter& meter, const Progress::Report& report,
                                          Work work_per_entry = 0);

}  // namespace pf::compiler
