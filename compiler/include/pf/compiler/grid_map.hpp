#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "pf/pf.h"

namespace pf::compiler {

/// What a cell costs to cross, in hundredths.
using Terrain = uint16_t;
inline constexpr Terrain kBlocked = 0;
inline constexpr Terrain kPlain = 100;

struct GridMap {
  int32_t width = 0;
  int32_t height = 0;
  std::vector<Terrain> terrain;  ///< Row by row from the top.
  pf_cell origin{};              ///< What the source calls its top left cell.
  /// Set if the source lays its cells out as hexagons or diamonds.
  std::optional<pf_moves> layout;
  /// Each is empty, or has a byte for each cell with `1 << pf_direction` for some of its sides. A
  /// thin wall need be given by only one of its cells. `no_entry` takes the four straight
  /// directions, and names the sides from which the cell cannot be entered.
  std::vector<uint8_t> walls, no_entry;

  Terrain& at(int32_t x, int32_t y) { return terrain[static_cast<size_t>(y) * width + x]; }
  Terrain at(int32_t x, int32_t y) const { return terrain[static_cast<size_t>(y) * width + x]; }
};

}  // namespace pf::compiler
