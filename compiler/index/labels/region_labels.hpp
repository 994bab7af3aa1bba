#pragma once

#include <functional>

#include "compiler/index/labels/hub_labels.hpp"

namespace pf::compiler {

struct RegionEntry {
  uint32_t hub;
  uint32_t node;    ///< In the hub's tree.
  uint64_t detail;  ///< On a graph the cost; elsewhere an index into the region's views.
};

/// What a query point reads: the label of its block, its part of a mesh, or its vertex.
struct RegionLabel {
  std::vector<RegionEntry> entries;
  std::vector<uint64_t> views;
};

struct RegionLabels {
  size_t side_count = 1;
  bool has_views = true;
  std::array<std::vector<RegionLabel>, 2> regions;
  std::array<std::vector<Tree>, 2> trees;  ///< By hub.
  /// By hub: no point that needs it is further away. A path's peak is at least half its cost from
  /// one of its ends, so long trips skip the hubs of short reach.
  std::vector<Cost> reaches;
};

struct LabelEstimate {
  uint64_t bytes = 0;
  double entries_per_label = 0;
};

/// The packed size of `region_count` regions like the `sampled` ones that `sample` has filled.
LabelEstimate estimate_labels(const HubLabels& labels, const RegionLabels& sample, size_t sampled,
                              size_t region_count);
/// The packed size of `label_vertices(labels)`.
LabelEstimate estimate_vertex_labels(const HubLabels& labels);

/// Makes each vertex of a graph its own region.
RegionLabels label_vertices(HubLabels labels);

/// Whether a path may run straight between two vertices, at exactly this cost.
using IsStraight = std::function<bool(Vertex a, Vertex b, Cost cost)>;

/// Gives each node its furthest ancestor in a straight line as its parent.
void straighten_trees(RegionLabels& labels, const IsStraight& is_straight);

/// Drops the hubs and nodes that no entry leads to, numbers hubs by falling reach, and lays each
/// tree out by heavy paths, so that the walk to a hub reads mostly adjacent memory.
void arrange_for_queries(RegionLabels& labels);

}  // namespace pf::compiler
