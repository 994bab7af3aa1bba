#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <vector>

#include "pf/compiler/grid_map.hpp"
#include "pf/pf.h"

namespace pf::compiler {

/// A query in the source's own coordinates. On a graph, `x` is the node's number.
struct Trip {
  pf_position start, goal;
};

/// Overwrites a rectangle of the map with one of the scenario's patches.
struct Edit {
  size_t before_trip;  ///< How many trips come first.
  uint32_t patch;
  pf_cell corner;  ///< Where the patch's top left cell goes. The patch lies inside the map.
};

struct Scenario {
  enum class Kind {
    kPoints,  ///< `.scen` version 1: cells of a grid, or positions on a mesh.
    kEdits,   ///< `.scen` version 2: cells of a grid that changes.
    kNodes,   ///< `.p2p`.
  };

  Kind kind = Kind::kPoints;
  int32_t width = 0;  ///< Of the map, as the file states it; 0 if it does not.
  int32_t height = 0;
  std::vector<Trip> trips;
  std::vector<GridMap> patches;
  std::vector<Edit> edits;  ///< In the order they happen.
};

/// Reads a `.scen` file, with its `.patch` file if it names one, or a `.p2p` file.
/// Throws InputError.
Scenario read_scenario(const std::filesystem::path& file);

}  // namespace pf::compiler
