#include "pf/compiler/compile.hpp"

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include "compiler/driver/agent_build.hpp"
#include "runtime/format/format.hpp"
#include "runtime/grid/grid_view.hpp"

namespace pf::compiler {
namespace {

using schema::MapKind;

// An option that a map would ignore is a mistake worth hearing about.
void check_options_apply(const AnyMap& map, const BuildOptions& options) {
  const auto kind = static_cast<MapKind>(map.index());
  const bool has_areas = kind == MapKind::Mesh && !std::get<MeshMap>(map).areas.empty();
  const auto only_for = [](bool misused, const char* flag, const char* maps) {
    if (misused) throw Error(fmt::format("{} is only for {}", flag, maps));
  };
  const bool has_rules = !options.import.rules.empty() ||
                         std::ranges::any_of(options.agents, [](const AgentOptions& agent) {
                           return !agent.rules.empty();
                         });
  only_for(kind != MapKind::Grid && !has_areas && has_rules, "--cost or --blocked",
           "grids, and for .obj and glTF files");
  only_for(!options.bake && std::ranges::any_of(options.agents,
                                                [](const AgentOptions& agent) {
                                                  return agent.height || agent.climb || agent.slope;
                                                }),
           "an agent's height, climb or slope", "--bake");
  only_for(kind != MapKind::Grid && options.moves == PF_MOVES_FOUR, "--moves 4", "grids");
  only_for(kind != MapKind::Grid && options.moves > PF_MOVES_ANY,
           "--moves hex, --stagger or --cut-corners", "grids");
  only_for(kind != MapKind::Grid && !options.import.no_entry.empty(), "--no-entry", "grids");
  only_for(kind == MapKind::Graph && options.moves == PF_MOVES_ANY, "--moves any", "grids");
  only_for(kind != MapKind::Mesh && options.radius != 0, "--radius",
           "meshes and polygons; on a grid use --agent NAME=SIZE");
  only_for(!options.agents.empty() && options.radius != 0, "--radius", "a map without --agent");
  only_for(kind == MapKind::Graph && !options.agents.empty(), "--agent", "grids and meshes");
  only_for(kind == MapKind::Graph && !options.links.empty(), "--link",
           "grids and meshes; give a graph an arc");
}

void check_agents_and_links(const Source& source, const BuildOptions& options) {
  if (options.agents.size() > rt::kMaxAgents)
    throw Error(fmt::format("an artifact holds at most {} agents", rt::kMaxAgents));
  if (source.maps.size() != 1 &&
      (source.maps.empty() || source.maps.size() != options.agents.size())) {
    throw Error("a source needs one map, or one for each agent");
  }
  std::set<std::string> names;
  for (const AgentOptions& agent : options.agents) {
    if (agent.name.empty() || agent.name.find_first_of(":=") != std::string::npos) {
      throw Error(fmt::format("an agent's name must not be empty or hold ':' or '=', as '{}' does",
                              agent.name));
    }
    if (!names.insert(agent.name).second)
      throw Error(fmt::format("two agents are named '{}'", agent.name));
  }
  for (const Link& link : options.links) {
    if (!(link.cost >= 0 && link.cost <= rt::kMaxLinkCost)) {
      throw Error(
          fmt::format("a link's cost must be from 0 to {}, not {}", rt::kMaxLinkCost, link.cost));
    }
  }
}

Artifact compile_agents(const Source& source, const BuildOptions& options) {
  if (static_cast<uint32_t>(options.moves) > static_cast<uint32_t>(rt::Moves::kLast))
    throw Error("the moves are not a pf_moves");
  check_agents_and_links(source, options);
  const auto kind = static_cast<MapKind>(source.maps[0].index());
  check_options_apply(source.maps[0], options);
  const double radius = options.bake ? options.bake->radius : options.radius;
  std::vector<AgentOptions> agents = options.agents;
  if (agents.empty()) agents.push_back({"default", kind == MapKind::Mesh ? radius : 1});

  Artifact artifact;
  Contents contents{kind, source_hash(source, options), option_words(options)};
  uint64_t budget_left = options.budget_bytes;
  for (size_t index = 0; index < agents.size(); ++index) {
    AgentBuild build(options, agents[index], budget_left / (agents.size() - index));
    std::visit([&](const auto& map) { build_agent(map, build); },
               source.maps[index % source.maps.size()]);
    budget_left -= build.bytes_used();
    contents.agents.push_back(std::move(build).finish(artifact.notes));
  }
  artifact.bytes = write_container(contents, options.compress);
  return artifact;
}

}  // namespace

Artifact compile(const Source& source, const BuildOptions& options) {
  if (options.threads == 0) return compile_agents(source, options);
  return tbb::task_arena(static_cast<int>(options.threads)).execute([&] {
    return compile_agents(source, options);
  });
}

Artifact compile(AnyMap map, const BuildOptions& options) {
  Source source;
  source.maps.push_back(std::move(map));
  return compile(source, options);
}

}  // namespace pf::compiler
