#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "pf/compiler/import_options.hpp"

namespace pf::compiler {

enum class Index { kLabels, kHierarchy, kHpa, kTrees };

/// Such as "ch".
const char* index_name(Index index);

/// A kind of unit, such as a boat or a tank. Each has its own copy of the map and its own indexes.
struct AgentOptions {
  std::string name;
  double size = 1;                 ///< A side in cells on a grid, or a radius on a mesh.
  std::vector<TerrainRule> rules;  ///< Applied after the map's own.
  /// In a bake, these replace those of BakeOptions.
  std::optional<double> height, climb, slope;
};

struct Voxel {
  double width, height;
};

/// How level geometry becomes a navmesh. The defaults suit a person, in metres.
struct BakeOptions {
  double radius = 0.3;         ///< Of the only agent, if no agents are named.
  double height = 1.8;         ///< The headroom that an agent needs.
  double climb = 0.4;          ///< The highest step.
  double slope = 45;           ///< The steepest ground, in degrees.
  std::optional<Voxel> voxel;  ///< By default, each agent's follow from its measures.
};

/// A jump, ladder or teleporter, in the source's coordinates.
struct Link {
  pf_position from, to;
  double cost = 1;  ///< In the map's units of length.
  bool one_way = false;
};

struct BuildOptions {
  ImportOptions import;
  /// A graph's `.co` file. By default it is the one beside the graph, if there is one.
  std::optional<std::filesystem::path> coordinates;
  /// Set if the source is level geometry. Its radius and climb replace `radius` and `import.climb`.
  std::optional<BakeOptions> bake;

  /// The indexes to build. By default they are the fastest that fit the budget.
  std::optional<std::set<Index>> indexes;
  /// The most that all indexes may take once decompressed. It applies only if `indexes` is not set.
  uint64_t budget_bytes = 64'000'000;
  pf_moves moves = PF_MOVES_EIGHT;
  double radius = 0;  ///< On a mesh without `agents`, how far paths keep from walls.
  /// By default there is one, which is a single cell wide or has `radius`.
  std::vector<AgentOptions> agents;
  std::vector<Link> links;

  /// The side of an HPA* cluster, in cells. Zero chooses it from the map, as it does for `levels`.
  uint32_t cluster_size = 0;
  uint32_t levels = 0;
  uint32_t tree_count = 8;
  /// Puts the tree cache's roots at random. By default they are spread out.
  bool random_roots = false;

  // These never change an artifact's content.
  bool compress = true;
  uint32_t threads = 0;  ///< Zero uses every core.
  /// Called from any thread, perhaps from several at once.
  std::function<void(std::string_view stage, int percent)> progress;

  /// On a source of hexagons or diamonds, eight moves and any stagger give way to the source's own.
  /// This makes that an error.
  bool exact_moves = false;
};

/// The values of `--moves`, `--stagger` and `--cut-corners` that give some moves. The last two are
/// empty where they do not apply.
struct MovesWords {
  std::string_view moves, stagger, cut_corners;
};
MovesWords moves_words(pf_moves moves);

/// The flags of `pfc build` that give this content, leaving out defaults and file names.
std::vector<std::string> option_words(const BuildOptions& options);

}  // namespace pf::compiler
