#pragma once

#include "compiler/bake/area_cuts.hpp"
#include "compiler/bake/tiles.hpp"

namespace pf::compiler {

/// A tile's walkable ground, as faces that follow its height, in the scene's units.
using TileGround = std::vector<AreaPart>;

/// Runs Recast's stages on one tile. The result depends on nothing but the arguments.
TileGround bake_tile(const BakeLevel& level, const BakeTile& tile, const BakeSettings& settings);

}  // namespace pf::compiler
