#pragma once

#include "compiler/emit/container.hpp"
#include "compiler/index/labels/region_labels.hpp"
#include "compiler/index/trees/tree_cache.hpp"
#include "pf/compiler/compile.hpp"

namespace pf::compiler {

inline std::vector<Section> listed(Section section) {
  std::vector<Section> sections;
  sections.push_back(std::move(section));
  return sections;
}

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
  /// How many vertices are in sight of one, which is about how many a query starts from. Empty for
  /// a graph, whose queries start from one.
  std::function<size_t(Vertex)> in_sight_of;
  /// Lowers the map to a graph. It is called at most once, and only if an index is attempted.
  std::function<const Graph&()> graph;
  /// Estimates the size that `write_labels` would give. Empty if there is no quick way to tell.
  std::function<LabelEstimate(const HubLabels&, WorkMeter&)> estimate_labels;
  /// Returns the labels' section and any that goes with it. It may give up and return none once
  /// they pass `most_bytes`, or the meter refuses the work.
  std::function<std::vector<Section>(HubLabels, uint64_t most_bytes, WorkMeter&)> write_labels;
};

/// Collects one agent's sections, and keeps its indexes within the budget and worth their work.
class AgentBuild {
 public:
  AgentBuild(const BuildOptions& options, const AgentOptions& agent, uint64_t budget_bytes)
      : options_(options), agent_(agent), budget_(budget_bytes), left_(budget_bytes) {}

  const BuildOptions& options() const { return options_; }
  const AgentOptions& agent() const { return agent_; }
  bool automatic() const { return !options_.indexes; }
  bool asked_for(Index index) const {
    return options_.indexes && options_.indexes->contains(index);
  }
  bool wants_exact_index() const {
    return automatic() || asked_for(Index::kLabels) || asked_for(Index::kHierarchy);
  }
  TreeOptions tree_options() const {
    return {options_.tree_count,
            options_.random_roots ? RootPlacement::kRandom : RootPlacement::kSpread};
  }
  /// Throws if `index` was asked for.
  void refuse(Index index, std::string_view reason) const;

  void note(std::string text) { notes_.push_back(std::move(text)); }
  void add_map(Section section) { sections_.push_back(std::move(section)); }
  /// Adds an index. If `--index auto` has no room left for it, this adds a note and returns false.
  bool add_index(Section section) { return add_index(listed(std::move(section))); }
  /// The same for an index of several sections. Notes call it by the name of the first.
  bool add_index(std::vector<Section> sections);
  /// Adds labels and ch as they were asked for. By default it adds labels if they fit and
  /// repay their work, and else ch on the same terms.
  void add_exact_indexes(const Lowering& lowering);

  bool has_exact_index() const { return has_exact_index_; }
  uint64_t bytes_used() const { return budget_ - left_; }
  AgentSections finish(std::vector<std::string>& notes) &&;

 private:
  bool fits(std::string_view name, std::string_view bound, uint64_t bytes);
  uint64_t room() const;
  Work online_query_work(schema::MapKind kind);
  WorkMeter meter_for(schema::MapKind kind, Work query_work);
  void note_too_slow(Index index);
  bool try_labels(const Lowering& lowering, std::optional<HubLabels> labels, WorkMeter& meter);

  const BuildOptions& options_;
  const AgentOptions& agent_;
  uint64_t budget_;
  uint64_t left_;
  bool has_exact_index_ = false;
  std::optional<Work> online_query_work_;
  std::vector<Section> sections_;
  std::vector<std::string> notes_;
};

void build_agent(const GridMap& map, AgentBuild& build);
void build_agent(const GraphMap& map, AgentBuild& build);
void build_agent(const MeshMap& map, AgentBuild& build);

}  // namespace pf::compiler
