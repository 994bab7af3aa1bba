#pragma once

#include "compiler/bake/level.hpp"

namespace pf::compiler {

/// A square of the level that is baked by itself.
struct BakeTile {
  int32_t column, row;              ///< Counted from the level's least corner.
  std::vector<uint32_t> triangles;  ///< Those that may reach it or its border, in order.
};

/// The tiles that may have walkable ground, row by row. Throws Error, before doing any of the work,
/// if they hold too many voxels.
std::vector<BakeTile> tiles_of(const BakeLevel& level, const BakeSettings& settings);

}  // namespace pf::compiler
