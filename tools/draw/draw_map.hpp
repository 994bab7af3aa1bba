#pragma once

#include <optional>
#include <set>

#include "tools/analysis/agent_map.hpp"
#include "tools/draw/floors.hpp"
#include "tools/draw/picture.hpp"

namespace pf::compiler {

/// In the order they are drawn.
enum class Layer {
  kMap,  ///< Adds nothing, since every panel has the map and its links.
  kTerrain,
  kIslands,
  kLabels,
  kFlow,
  kVisited,
  kMesh,
  kHpa,
  kCorners,
  kRank,
  kPath,
};
/// The layers' names on the command line, in the order of `Layer`.
const std::vector<std::string>& layer_names();

struct DrawOptions {
  std::string title;
  /// The layers of each panel. A panel has its own legend.
  std::vector<std::set<Layer>> views;
  int32_t side = 1024;  ///< The most pixels on a panel's longer side.
  uint32_t columns = 3;
  Floors floors;                    ///< Of a mesh. Each view gets a panel for each.
  std::optional<pf_position> from;  ///< The start, for the path and visited layers.
  std::optional<pf_position> to;    ///< The goal, for those and the flow layer.
  pf_query_options search{};
};

/// The layers that are drawn by default, which need no index and no query.
std::set<Layer> usual_layers(const AgentMap& map);

/// Throws, saying what is needed, for a layer that the map or the options cannot give.
Picture draw_map(const AgentMap& map, const DrawOptions& options);

}  // namespace pf::compiler
