#include "pf/compiler/build_options.hpp"

#include <fmt/format.h>

#include <array>

#include "compiler/base/side_names.hpp"
#include "runtime/grid/moves.hpp"

namespace pf::compiler {
namespace {

std::string rule_text(const TerrainRule& rule) {
  return rule.terrain == kBlocked ? rule.selector + "=blocked"
                                  : fmt::format("{}={}", rule.selector, rule.terrain / 100.0);
}

std::string position_text(pf_position at) {
  return at.height == 0 ? fmt::format("{},{}", at.x, at.y)
                        : fmt::format("{},{},{}", at.x, at.y, at.height);
}

std::string agent_text(const AgentOptions& agent) {
  std::string text = fmt::format("{}={}", agent.name, agent.size);
  for (const std::optional<double>& measure : {agent.height, agent.climb, agent.slope})
    text += measure ? fmt::format(",{}", *measure) : ",";
  return text.substr(0, text.find_last_not_of(',') + 1);
}

std::string index_list(const std::set<Index>& indexes) {
  std::string list;
  for (const Index index : indexes)
    list += fmt::format("{}{}", list.empty() ? "" : ",", index_name(index));
  return list.empty() ? "none" : list;
}

}  // namespace

const char* index_name(Index index) {
  return std::array{"labels", "ch", "hpa", "trees"}[static_cast<size_t>(index)];
}

MovesWords moves_words(pf_moves moves) {
  const auto rule = static_cast<rt::Moves>(moves);
  if (is_staggered(rule)) {
    return {is_hex(rule) ? "hex" : "4",
            std::array{"odd-rows", "even-rows", "odd-columns", "even-columns"}[stagger_of(rule)]};
  }
  if (!is_classic(rule)) return {"8", "", moves == PF_MOVES_CUT_ONE ? "one" : "both"};
  return {std::array{"8", "4", "any"}[moves]};
}

std::vector<std::string> option_words(const BuildOptions& options) {
  const BuildOptions defaults;
  std::vector<std::string> words;
  const auto add = [&](bool differs, const char* name, const auto& value) {
    if (differs) words.push_back(fmt::format("--{}={}", name, value));
  };
  add(true, "index", options.indexes ? index_list(*options.indexes) : "auto");
  add(!options.indexes, "budget",
      options.budget_bytes % 1'000'000 == 0 ? fmt::format("{}MB", options.budget_bytes / 1'000'000)
                                            : fmt::format("{}B", options.budget_bytes));
  const MovesWords moves = moves_words(options.moves);
  add(moves.moves != "8", "moves", moves.moves);
  add(!moves.stagger.empty(), "stagger", moves.stagger);
  add(!moves.cut_corners.empty(), "cut-corners", moves.cut_corners);
  for (const NoEntryRule& rule : options.import.no_entry) add(true, "no-entry", text_of(rule));
  for (const TerrainRule& rule : options.import.rules) add(true, "cost", rule_text(rule));
  add(!options.import.level.empty(), "level", options.import.level);
  add(options.import.depth.has_value(), "depth", options.import.depth.value_or(0));
  add(options.import.headings != Headings::kUnknown, "headings",
      std::array{"", "none", "row", "column",
                 "both"}[static_cast<size_t>(options.import.headings)]);
  add(options.import.up_axis != UpAxis::kAuto, "up",
      options.import.up_axis == UpAxis::kY ? "y" : "z");
  add(options.import.climb.has_value(), "climb", options.import.climb.value_or(0));
  add(options.radius != 0, "radius", options.radius);
  for (const std::string& name : options.import.excluded) add(true, "exclude", name);
  if (const std::optional<BakeOptions>& bake = options.bake) {
    words.emplace_back("--bake");
    add(options.agents.empty(), "radius", bake->radius);
    add(true, "height", bake->height);
    add(true, "climb", bake->climb);
    add(true, "slope", bake->slope);
    if (bake->voxel)
      add(true, "voxel", fmt::format("{},{}", bake->voxel->width, bake->voxel->height));
  }
  for (const AgentOptions& agent : options.agents) {
    add(true, "agent", agent_text(agent));
    for (const TerrainRule& rule : agent.rules)
      add(true, "agent-cost", agent.name + ":" + rule_text(rule));
  }
  for (const Link& link : options.links) {
    add(true, "link",
        fmt::format("{}:{}={}{}", position_text(link.from), position_text(link.to), link.cost,
                    link.one_way ? ":one-way" : ""));
  }
  add(options.cluster_size != 0, "cluster-size", options.cluster_size);
  add(options.levels != 0, "levels", options.levels);
  add(options.tree_count != defaults.tree_count, "trees", options.tree_count);
  add(options.random_roots, "roots", "random");
  return words;
}

}  // namespace pf::compiler
