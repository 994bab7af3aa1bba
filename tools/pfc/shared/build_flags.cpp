#include "tools/pfc/shared/build_flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "pf/compiler/error.hpp"
#include "runtime/grid/hpa/hpa_options.hpp"
#include "runtime/grid/moves.hpp"

namespace pf::cli {
namespace {

using compiler::AgentOptions;
using compiler::BuildOptions;
using compiler::Index;

std::pair<std::string, std::string> cut(const std::string& text, char separator, const char* form) {
  const size_t at = text.find(separator);
  if (at == std::string::npos) throw UsageError(fmt::format("expected {}, not '{}'", form, text));
  return {text.substr(0, at), text.substr(at + 1)};
}

template <class Parse>
auto parse_as_usage(Parse parse, const std::string& text) {
  try {
    return parse(text);
  } catch (const compiler::Error& error) {
    throw UsageError(error.what());
  }
}

compiler::TerrainRule parse_rule(const std::string& text) {
  return parse_as_usage(compiler::parse_cost_rule, text);
}

void read_moves(const Arguments& arguments, BuildOptions& options) {
  using enum rt::Moves;
  rt::Moves moves = std::array{kEight, kFour, kAnyAngle,
                               kHex}[arguments.choice("moves", {"8", "4", "any", "hex"})];
  options.exact_moves = arguments.has("stagger") || (arguments.has("moves") && moves == kEight);
  if (const size_t cut = arguments.choice("cut-corners", {"none", "one", "both"}); cut != 0) {
    if (moves != kEight) throw UsageError("--cut-corners is only for --moves 8");
    moves = cut == 1 ? kCutOne : kCutBoth;
  }
  if (arguments.has("stagger")) {
    if (moves != kHex && moves != kFour)
      throw UsageError("--stagger is only for --moves hex, or for --moves 4 between diamonds");
    const size_t stagger =
        arguments.choice("stagger", {"odd-rows", "even-rows", "odd-columns", "even-columns"});
    moves = with_stagger(moves == kHex ? kHex : kDiamonds, static_cast<int32_t>(stagger));
  }
  options.moves = static_cast<pf_moves>(moves);
}

std::optional<std::set<Index>> parse_indexes(const std::string& text) {
  if (text == "auto") return std::nullopt;
  std::set<Index> indexes;
  if (text == "none") return indexes;
  std::vector<std::string> names;
  for (const Index index : {Index::kLabels, Index::kHierarchy, Index::kHpa, Index::kTrees})
    names.emplace_back(index_name(index));
  for (const std::string& name : split(text, ',')) {
    indexes.insert(
        static_cast<Index>(parse_choice(name, "--index, unless it is auto or none,", names)));
  }
  return indexes;
}

uint64_t parse_budget(std::string text) {
  std::erase(text, ' ');
  std::ranges::transform(text, text.begin(),
                         [](unsigned char letter) { return std::toupper(letter); });
  const size_t unit_start = std::min(text.find_first_of("BKMG"), text.size());
  const std::string unit = text.substr(unit_start);
  const size_t choice =
      unit.empty() ? 0
                   : parse_choice(unit, "the unit of --budget",
                                  {"B", "KB", "MB", "GB", "K", "M", "G", "KIB", "MIB", "GIB"});
  const double scale = choice == 0 ? 1 : std::pow(choice > 6 ? 1024 : 1000, (choice - 1) % 3 + 1);
  const double bytes = parse_real(text.substr(0, unit_start), "--budget") * scale;
  if (bytes < 0 || bytes > 1e15) throw UsageError("--budget must be a size such as 64MB");
  return static_cast<uint64_t>(std::round(bytes));
}

int32_t parse_depth(const Arguments& arguments) {
  const double depth = arguments.real("depth", INT32_MIN, INT32_MAX, 0);
  if (depth != std::floor(depth)) throw UsageError("--depth must be a whole number");
  return static_cast<int32_t>(depth);
}

// A measure that is left empty, as in `rat=0.1,,0.2`, is the one that all agents share.
AgentOptions parse_agent(const std::string& text) {
  const auto [name, measures] = cut(text, '=', "--agent NAME=SIZE");
  std::vector<std::string> parts = split(measures, ',');
  if (parts.size() > 4) {
    throw UsageError(
        fmt::format("expected at most --agent NAME=RADIUS,HEIGHT,CLIMB,SLOPE, not '{}'", text));
  }
  parts.resize(4);
  const auto measure = [&](size_t part, const char* what) {
    return parts[part].empty() ? std::nullopt : std::optional(parse_real(parts[part], what));
  };
  return {name,
          parse_real(parts[0], "an agent's size"),
          {},
          measure(1, "an agent's height"),
          measure(2, "an agent's climb"),
          measure(3, "an agent's slope")};
}

std::vector<AgentOptions> parse_agents(const Arguments& arguments) {
  std::vector<AgentOptions> agents;
  for (const std::string& text : arguments.all("agent")) agents.push_back(parse_agent(text));
  for (const std::string& text : arguments.all("agent-cost")) {
    const auto [name, rule] = cut(text, ':', "--agent-cost NAME:SELECTOR=COST");
    const auto agent = std::ranges::find(agents, name, &AgentOptions::name);
    if (agent == agents.end())
      throw UsageError(
          fmt::format("--agent-cost names '{}'; declare it with --agent {}=SIZE", name, name));
    agent->rules.push_back(parse_rule(rule));
  }
  return agents;
}

compiler::Link parse_link(std::string text) {
  constexpr const char* kForm = "--link X,Y:X,Y=COST[:one-way]";
  constexpr std::string_view kOneWay = ":one-way";
  const bool one_way = text.ends_with(kOneWay);
  if (one_way) text.resize(text.size() - kOneWay.size());
  const auto [ends, cost] = cut(text, '=', kForm);
  const auto [from, to] = cut(ends, ':', kForm);
  constexpr const char* kWhat = "--link, which is for grids and meshes,";
  return {parse_position(from, kWhat, 2, 3), parse_position(to, kWhat, 2, 3),
          parse_real(cost, "a link's cost"), one_way};
}

compiler::BakeOptions parse_bake(const Arguments& arguments) {
  if (arguments.has("radius") && arguments.has("agent"))
    throw UsageError("--radius is only for a map without --agent");
  compiler::BakeOptions bake;
  bake.radius = arguments.real("radius", 0, 1e9, bake.radius);
  bake.height = arguments.real("height", 0, 1e9, bake.height);
  bake.climb = arguments.real("climb", 0, 1e9, bake.climb);
  bake.slope = arguments.real("slope", 0, 90, bake.slope);
  if (const std::optional<std::string> text = arguments.text("voxel")) {
    const std::vector<std::string> sides = split(*text, ',');
    if (sides.size() != 2)
      throw UsageError(fmt::format("expected --voxel WIDTH,HEIGHT, not '{}'", *text));
    bake.voxel = {parse_real(sides[0], "--voxel"), parse_real(sides[1], "--voxel")};
  }
  return bake;
}

void read_mesh_flags(const Arguments& arguments, BuildOptions& options) {
  options.import.excluded = arguments.all("exclude");
  if (arguments.has("bake")) {
    options.bake = parse_bake(arguments);
    return;
  }
  for (const char* name : {"height", "slope", "voxel"}) {
    if (arguments.has(name)) throw UsageError(fmt::format("--{} is only for --bake", name));
  }
  options.radius = arguments.real("radius", 0, 1e9, 0);
  if (arguments.has("climb")) options.import.climb = arguments.real("climb", 0, 1e9, 0);
}

}  // namespace

Options operator+(Options options, const Options& more) {
  options.insert(options.end(), more.begin(), more.end());
  return options;
}

Options scene_flags() {
  return {
      {"bake", nullptr, "find the walkable ground in level geometry: an .obj, .gltf or .glb file"},
      {"height", "H", "--bake: the headroom that an agent needs (default 1.8)"},
      {"climb", "C",
       "the highest step (default 0.4 with --bake; on a navmesh 0.25, and 1 at the seams of baked "
       "tiles)"},
      {"slope", "DEGREES", "--bake: the steepest ground (default 45)"},
      {"voxel", "WIDTH,HEIGHT", "--bake: the finest detail (default: a third of the radius wide)"},
      {"exclude", "NAME", "leave out an object or a node with its children; * and ? are wildcards",
       true},
      {"up", "y|z", "the up axis (default: y in glTF, and from its shape in an .obj)"},
  };
}

Options import_flags() {
  return Options{
             {"blocked", "SELECTOR",
              "grids: block a letter, layer:NAME, prop:NAME[=VALUE], tile:ID, value:N or "
              "color:#RRGGBB; meshes: material:NAME or object:NAME",
              true},
             {"cost", "SELECTOR=COST",
              "what those cells or faces cost, from 0.01 to 655.35, or 'blocked'", true},
             {"no-entry", "SELECTOR=SIDES",
              "grids: those cells cannot be entered from left, right, top or bottom", true},
             {"level", "NAME", "which level or world of an LDtk project"},
             {"depth", "N", "which depth of an LDtk world"},
             {"headings", "WHICH",
              "sheets: skip the first row, column, both or none (default: ask if they look like "
              "headings)"},
             {"coordinates", "FILE.co",
              "where a graph's nodes lie (default: the .co file beside it)"},
             {"config", "FILE", "read options from lines of 'name = value'; the command line wins"},
         } +
         scene_flags();
}

Options build_flags() {
  return Options{
             {"index", "auto|none|LIST",
              "a comma list of labels, ch, hpa and trees (default auto: labels if they fit the "
              "budget, else ch; and hpa on grids)"},
             {"budget", "SIZE",
              "the most that auto's indexes may take when inflated (default 64MB)"},
             {"moves", "4|8|any|hex",
              "grids: how a unit steps (default 8, or as a Tiled map is laid out)"},
             {"stagger", "WHICH",
              "hexagons: shift odd-rows (default), even-rows, odd-columns or even-columns"},
             {"cut-corners", "none|one|both",
              "8 moves: how many cells beside a diagonal step may be blocked (default none)"},
             {"radius", "R",
              "meshes: keep paths this far from walls (default 0, or 0.3 with --bake)"},
             {"agent", "NAME=SIZE",
              "a kind of unit: SIZE by SIZE cells, or a radius on a mesh; with --bake, "
              "RADIUS[,HEIGHT[,CLIMB[,SLOPE]]]",
              true},
             {"agent-cost", "NAME:RULE", "a --cost rule for one agent, such as boat:W=1", true},
             {"link", "X,Y:X,Y=COST",
              "a jump between two points; end it with :one-way for one direction", true},
             {"cluster-size", "N", "hpa: cells on a cluster's side (default: from the map)"},
             {"levels", "N", "hpa: how many levels (default: from the map)"},
             {"trees", "N", "trees: how many (default 8)"},
             {"roots", "spread|random", "trees: where their roots go (default spread)"},
         } +
         import_flags();
}

void read_index_flags(const Arguments& arguments, BuildOptions& options) {
  if (arguments.has("budget")) options.budget_bytes = parse_budget(*arguments.text("budget"));
  options.cluster_size =
      arguments.integer("cluster-size", rt::kLeastClusterSize, rt::kMostClusterSize, 0);
  options.levels = arguments.integer("levels", 1, rt::kMostHpaLevels, 0);
  options.tree_count = arguments.integer("trees", 1, 64, options.tree_count);
  options.random_roots = arguments.choice("roots", {"spread", "random"}) == 1;
}

BuildOptions read_build_flags(const Arguments& arguments) {
  BuildOptions options;
  for (const auto& [name, value] : arguments.all({"blocked", "cost"})) {
    options.import.rules.push_back(name == "cost" ? parse_rule(value)
                                                  : compiler::TerrainRule{value});
  }
  options.import.level = arguments.text("level").value_or("");
  if (arguments.has("depth")) options.import.depth = parse_depth(arguments);
  if (arguments.has("headings")) {
    options.import.headings = static_cast<compiler::Headings>(
        1 + arguments.choice("headings", {"none", "row", "column", "both"}));
  }
  options.import.up_axis =
      static_cast<compiler::UpAxis>(arguments.choice("up", {"auto", "y", "z"}));
  options.coordinates = arguments.text("coordinates");
  options.indexes = parse_indexes(arguments.text("index").value_or("auto"));
  read_moves(arguments, options);
  for (const std::string& rule : arguments.all("no-entry"))
    options.import.no_entry.push_back(parse_as_usage(compiler::parse_no_entry_rule, rule));
  read_mesh_flags(arguments, options);
  options.agents = parse_agents(arguments);
  for (const std::string& link : arguments.all("link")) options.links.push_back(parse_link(link));
  read_index_flags(arguments, options);
  return options;
}

pf_position parse_position(std::string_view text, std::string_view what, size_t least_parts,
                           size_t most_parts) {
  std::vector<std::string> parts = split(text, ',');
  if (parts.size() < least_parts || parts.size() > most_parts) {
    throw UsageError(fmt::format("{} needs {}, not '{}'", what,
                                 most_parts == 1   ? "one number"
                                 : most_parts == 2 ? "X,Y"
                                                   : "X,Y or X,Y,HEIGHT",
                                 text));
  }
  parts.resize(3, "0");
  return {parse_real(parts[0], what), parse_real(parts[1], what), parse_real(parts[2], what)};
}

}  // namespace pf::cli
