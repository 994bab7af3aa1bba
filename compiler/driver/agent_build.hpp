#pragma once

#include "compiler/base/work_meter.hpp"
#include "compiler/emit/container.hpp"
#include "compiler/index/trees/tree_cache.hpp"
#include "pf/compiler/compile.hpp"

namespace pf::compiler {

inline std::vector<Section> listed(Section section) {
  std::vector<Section> sections;
  sections.push_back(std::move(section));
  return sections;
}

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

  /// Whether `--index auto` has room for so many bytes. If not, this adds a note, in which `bound`
  /// goes before the size.
  bool fits(std::string_view name, std::string_view bound, uint64_t bytes);
  /// The most that an index may take.
  uint64_t room() const;
  /// The mean work of an online query. The map must have been added, and no index.
  Work online_query_work(schema::MapKind kind);
  /// Allows the work that an index repays, if its queries take `query_work`.
  WorkMeter meter_for(schema::MapKind kind, Work query_work);

  /// Makes this a build that is run only to see what it would choose, and is given no map. It may
  /// skip the writing of an index that is sure to be kept.
  void rehearse(Work online_work) {
    online_query_work_ = online_work;
    rehearsal_ = true;
  }
  bool is_rehearsal() const { return rehearsal_; }

  uint64_t bytes_left() const { return left_; }
  uint64_t bytes_used() const { return budget_ - left_; }
  AgentSections finish(std::vector<std::string>& notes) &&;

 private:
  const BuildOptions& options_;
  const AgentOptions& agent_;
  uint64_t budget_;
  uint64_t left_;
  bool rehearsal_ = false;
  std::optional<Work> online_query_work_;
  std::vector<Section> sections_;
  std::vector<std::string> notes_;
};

void build_agent(const GridMap& map, AgentBuild& build);
void build_agent(const GraphMap& map, AgentBuild& build);
void build_agent(const MeshMap& map, AgentBuild& build);

}  // namespace pf::compiler
