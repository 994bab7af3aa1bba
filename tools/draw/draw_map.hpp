#pragma once

#include <optional>
#include <set>

#include "tools/analysis/agent_map.hpp"
#include "tools/draw/picture.hpp"

namespace pf::compiler {

/// In the order they are drawn.
enum class Layer {
  kMap,  ///< Nothing more: every view has the map and its links.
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
/// By layer.
const std::vector<std::string>& layer_names();

struct DrawOptions {
  std::string title;
  std::vector<std::set<Layer>> views;  ///< Each gets a panel, with its own legend.
  int32_t side = 1024;                 ///< The most pixels on a panel's longer side.
  uint32_t columns = 3;
  std::optional<pf_position> from;  ///< For the path and the visited nodes.
  std::optional<pf_position> to;    ///< For those, and the flow.
  pf_query_options search{};
};

/// What the map has to show without an index or a query.
std::set<Layer> usual_layers(const AgentMap& map);

/// Throws, saying what is needed, for a layer that the map or the options cannot give.
Picture draw_map(const AgentMap& map, const DrawOptions& options);

}  // namespace pf::compiler
