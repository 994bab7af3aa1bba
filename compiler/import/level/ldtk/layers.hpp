#pragma once

#include <cstdint>

#include "compiler/import/level/document.hpp"
#include "compiler/import/level/level.hpp"

namespace pf::compiler::ldtk {

inline constexpr int32_t kMaxGridPixels = 4096;

/// Where a layer goes in the map.
struct Placement {
  const Node& definitions;  ///< The project's `defs`, which name values and tag tiles.
  CellArea room;            ///< The level that holds the layer, in cells.
  int32_t cell_pixels;
  bool has_mixed_grids;
};

bool is_int_grid(const Node& layer);
void add_layer(const Node& layer, const Placement& placement, Level& level);

}  // namespace pf::compiler::ldtk
