#pragma once

#include "pf/compiler/build_options.hpp"

namespace pf::compiler {

/// One agent's measures, in the scene's units and in the voxels that Recast counts.
struct BakeSettings {
  /// Throws Error, naming the flag to change, for measures that Recast cannot work with.
  explicit BakeSettings(const BakeOptions& options);

  BakeOptions agent;
  Voxel voxel;
  int radius_voxels;
  int height_voxels;
  int climb_voxels;
  int tile_voxels;    ///< On a tile's side.
  int border_voxels;  ///< How far a tile looks into its neighbours, so that their edges agree.

  /// In degrees. Recast takes steeper ground for a ledge, since it rises by more than the climb
  /// between the voxels on either side of one.
  double steepest_slope() const;
};

}  // namespace pf::compiler
