#pragma once

#include "compiler/index/labels/hub_labels.hpp"
#include "compiler/lower/is_straight.hpp"

namespace pf::compiler {

struct RegionEntry {
  uint32_t hub;
  uint32_t node;  ///< In the hub's tree.
  /// On a graph, the cost to the hub. Elsewhere, an index into `RegionLabel::masks`.
  uint64_t detail;
};

/// The label that all points of one region share. A region is 8x8 cells of a grid, a part of a
/// mesh's face, or a graph's vertex.
struct RegionLabel {
  std::vector<RegionEntry> entries;
  /// Visibility masks, which say which points of the region may use an entry.
  std::vector<uint64_t> masks;
  uint64_t work = 0;  ///< What it took to make, on a grid.
};

struct RegionLabels {
  size_t side_count = 1;
  bool has_masks = true;
  std::array<std::vector<RegionLabel>, 2> regions;
  std::array<std::vector<Tree>, 2> trees;  ///< By hub.
  /// Each hub's radius: no point that needs the hub is further from it. A path's most important hub
  /// is at least half the path's cost from one of its ends, so a long query skips hubs of small
  /// radius.
  std::vector<Cost> radii;
};

struct LabelEstimate {
  uint64_t bytes = 0;
  double entries_per_label = 0;
  Work work = 0;  ///< Of merging the regions' labels.
};

/// Estimates the packed size of the labels of `region_count` regions, from the `sampled` regions
/// that are filled in in `sample`.
LabelEstimate estimate_labels(const HubLabels& labels, const RegionLabels& sample, size_t sampled,
                              size_t region_count);
/// About the least that an entry takes in the labels of a graph of this size.
uint64_t vertex_label_entry_bytes(uint64_t vertex_count);
/// The packed size of `label_vertices(labels)`.
LabelEstimate estimate_vertex_labels(const HubLabels& labels);

/// Makes each vertex of a graph its own region.
RegionLabels label_vertices(HubLabels labels);

/// Gives each node its furthest ancestor in a straight line as its parent.
void straighten_trees(RegionLabels& labels, const IsStraight& is_straight);

/// Drops the hubs and nodes that no entry leads to, numbers the hubs from the largest radius down,
/// and lays each tree out by heavy paths, so that the walk to a hub reads mostly adjacent memory.
void arrange_for_queries(RegionLabels& labels);

}  // namespace pf::compiler
