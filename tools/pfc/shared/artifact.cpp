#include "tools/pfc/shared/artifact.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>

#include "pf/compiler/error.hpp"
#include "runtime/api/artifact_view.hpp"

namespace pf::cli {
namespace {

using compiler::Error;
using compiler::InputError;

std::string open_failure(const std::string& file, Status status) {
  switch (status) {
    case PF_CANNOT_READ:
      return std::filesystem::is_directory(file) ? "it is a folder"
                                                 : std::generic_category().message(errno);
    case PF_NOT_AN_ARTIFACT:
      return "not a pfc artifact; 'pfc build' makes one from a map";
    case PF_WRONG_VERSION:
      return "its format version is unknown to this pfc; upgrade pfc or build it again";
    case PF_TRUNCATED:
      return "the file is truncated; build it again";
    case PF_DAMAGED:
      return "the file is damaged: a checksum or its structure is wrong; build it again";
    default:
      return pf_status_name(status);
  }
}

std::vector<std::string> names_of(const std::vector<Method>& methods) {
  std::vector<std::string> names(methods.size());
  std::ranges::transform(methods, names.begin(), pf_method_name);
  return names;
}

std::string why_not(Method method, const Map& map, uint32_t agent) {
  const pf_map_info info = map.info();
  if (method == PF_CH_ASTAR && map.supports(PF_CH, agent))
    return "needs coordinates; build with --coordinates FILE.co";
  if (method <= PF_CH_ASTAR ||
      (method <= PF_TREES && info.kind != PF_MESH && info.moves != PF_MOVES_ANY &&
       (method == PF_TREES || info.kind == PF_GRID))) {
    return fmt::format("needs an index that this artifact lacks; build with --index {}",
                       pf_method_name(method == PF_CH_ASTAR ? PF_CH : method));
  }
  if (info.kind != PF_GRID || method == PF_POLYANYA) return "is for another kind of map";
  if (info.moves == PF_MOVES_ANY) return "does not work at any angle";
  if (info.moves > PF_MOVES_ANY) return "needs square cells whose corners are not cut";
  return rt::view_of(map.get()).grids[agent].grid.view.barriers != nullptr
             ? "is not exact with thin walls or one-way steps"
             : "is not exact with terrain costs";
}

}  // namespace

Map open_artifact(const std::string& file) {
  Map map;
  if (const Status status = map.open(file.c_str()); status != PF_OK)
    throw InputError(file, open_failure(file, status));
  return map;
}

bool starts_as_artifact(const std::filesystem::path& file) {
  std::array<char, 8> start{};
  std::error_code missing;
  return is_regular_file(file, missing) &&
         std::ifstream(file, std::ios::binary).read(start.data(), start.size()) &&
         Map().open(start.data(), start.size()) == PF_TRUNCATED;
}

void require_ok(Status status) {
  if (status == PF_OUT_OF_MEMORY) throw std::bad_alloc();
  if (status != PF_OK) throw Error(fmt::format("the runtime reports {}", pf_status_name(status)));
}

Options search_flags() {
  return {
      {"agent", "NAME", "which of the artifact's agents (default: the first)"},
      {"weight", "W", "astar and jps: search less, for at most W times the best cost (default 1)"},
      {"jump-limit", "N", "bounded-jps: the most steps in a jump (default 16)"},
  };
}

pf_query_options read_search_flags(const Arguments& arguments, const Map& map) {
  pf_query_options options{.jump_limit = arguments.integer("jump-limit", 1, 1'000'000, 0),
                           .weight = arguments.real("weight", 1, 1000, 1)};
  if (const std::optional<std::string> name = arguments.text("agent")) {
    std::vector<std::string> names;
    for (uint32_t agent = 0; agent < map.info().agent_count; ++agent)
      names.emplace_back(map.agent_name(agent));
    options.agent = static_cast<uint32_t>(std::ranges::find(names, *name) - names.begin());
    if (options.agent == names.size())
      throw Error(fmt::format("the artifact has no agent '{}'; it has {}", *name, names));
  }
  return options;
}

std::vector<Method> methods_of(const Map& map, uint32_t agent) {
  std::vector<Method> methods;
  for (int method = PF_AUTO + 1; method < PF_METHOD_COUNT; ++method) {
    if (map.supports(static_cast<Method>(method), agent))
      methods.push_back(static_cast<Method>(method));
  }
  return methods;
}

Method choose_method(const std::string& name, const Map& map, uint32_t agent) {
  std::vector<std::string> names(PF_METHOD_COUNT);
  for (size_t method = 0; method < names.size(); ++method)
    names[method] = pf_method_name(static_cast<Method>(method));
  const auto method = static_cast<Method>(parse_choice(name, "--method", names));
  if (map.supports(method, agent)) return method;
  throw Error(fmt::format("{} {}. These work here: {}", name, why_not(method, map, agent),
                          fmt::join(names_of(methods_of(map, agent)), ", ")));
}

compiler::Scenario read_scenario_for(const std::string& file, const Map& map) {
  using Kind = compiler::Scenario::Kind;
  compiler::Scenario scenario = compiler::read_scenario(file);
  const pf_map_info info = map.info();
  if ((scenario.kind == Kind::kNodes) != (info.kind == PF_GRAPH) ||
      (scenario.kind == Kind::kEdits && info.kind != PF_GRID)) {
    throw InputError(file,
                     "these queries are for another kind of map; graphs take .p2p, and grids and "
                     "meshes take .scen");
  }
  if (info.kind != PF_GRID) return scenario;
  if (scenario.width != 0 && (scenario.width != info.width || scenario.height != info.height)) {
    throw InputError(file,
                     fmt::format("these queries are for a {}x{} map, but the artifact's is {}x{}",
                                 scenario.width, scenario.height, info.width, info.height));
  }
  for (size_t row = 0; row < scenario.trips.size(); ++row) {
    const auto& [start, goal] = scenario.trips[row];
    if (std::ranges::any_of(std::array{start.x, start.y, goal.x, goal.y},
                            [](double value) { return value != std::floor(value); })) {
      throw InputError(
          file,
          fmt::format("query {} has a fraction in it, but a grid takes whole cells", row + 1));
    }
  }
  return scenario;
}

}  // namespace pf::cli
