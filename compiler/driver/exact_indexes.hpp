// Builds labels and a ch for every kind of map, and makes the choice of `--index auto` between
// them.
//
// That choice must cost little beside the index that is kept, so each index is ruled out as early
// as it can be: by the map's shape before it is lowered, then by a few searches of the graph, and
// last by its builder's forecasts. docs/choosing.md has the rules.
#pragma once

#include "compiler/driver/agent_build.hpp"
#include "compiler/index/labels/region_labels.hpp"

namespace pf::rt {
struct GridView;
struct MeshView;
}  // namespace pf::rt

namespace pf::compiler {

/// Which exact index `--index auto` gives a map.
struct ExactChoice {
  std::optional<Index> index;
  /// Those that were left out for their work, and not for their size.
  std::set<Index> not_repaid;
};

/// What a vertex sees.
struct Sight {
  double vertices = 0;  ///< This is about how many a query starts from.
  double arcs = 0;
  Work merging = 0;  ///< The least that it takes to carry an entry of its label to the regions.
};

/// What one kind of map supplies to the code that builds labels and ch for every kind.
struct Lowering {
  schema::MapKind kind{};
  size_t vertex_count = 0;
  size_t region_count = 0;
  /// The least that the labels take for each entry of the vertices' labels.
  uint64_t least_entry_bytes = 5;
  /// Writes the section with which a ch query finds the vertices that a point sees, if one is
  /// needed.
  std::function<Section()> ch_connector;
  uint64_t least_connector_bytes = 0;
  IsStraight is_straight;  ///< May be empty.
  /// Empty for a graph, whose queries start from one vertex.
  std::function<Sight(Vertex)> sight_of;
  /// Lowers the map to a graph. It is called at most once, and only if an index is attempted.
  std::function<const Graph&()> graph;
  /// Estimates the size that `write_labels` would give. Empty if there is no quick way to tell.
  std::function<LabelEstimate(const HubLabels&, WorkMeter&)> estimate_labels;
  /// Returns the labels' section and any that goes with it. It may give up and return none once
  /// they pass `most_bytes`, or the meter refuses the work.
  std::function<std::vector<Section>(HubLabels, uint64_t most_bytes, WorkMeter&)> write_labels;
};

/// Adds labels and ch as they were asked for. By default it adds labels if they fit and repay their
/// work, and else ch on the same terms.
ExactChoice add_exact_indexes(const Lowering& lowering, AgentBuild& build);

// These supply the lowering.
ExactChoice add_exact_indexes(const rt::GridView& grid, AgentBuild& build);
ExactChoice add_exact_indexes(const rt::MeshView& mesh, AgentBuild& build);
ExactChoice add_exact_indexes(const Graph& graph, AgentBuild& build);

}  // namespace pf::compiler
