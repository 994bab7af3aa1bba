#pragma once

#include <Recast.h>

#include <map>
#include <optional>

#include "compiler/bake/area_cuts.hpp"
#include "compiler/bake/tiles.hpp"

namespace pf::compiler {

/// Knows which of the scene's areas each span of a tile is in. A span is a voxel that can be stood
/// on. All places here are counted in voxels from the corner of the field.
class TileAreas {
 public:
  /// Also marks the spans of blocked areas as unwalkable. `field` must outlive this.
  TileAreas(const BakeLevel& level, const BakeTile& tile, const BakeSettings& settings,
            rcCompactHeightfield& field);

  /// Adds a triangle of the baked ground, cut into parts that are each in one area.
  void add_parts(const VoxelTriangle& triangle, std::vector<AreaPart>& parts) const;

 private:
  VoxelTriangle in_voxels(uint32_t triangle) const;
  uint32_t area_of_span(uint32_t span) const { return level_.triangles[sources_[span]].area; }
  bool is_blocked(uint32_t span) const;
  template <class Visit>
  void for_each_link(Visit visit) const;
  template <class Visit>
  void for_each_cell_under(const VoxelTriangle& triangle, Visit visit) const;
  void paint(uint32_t triangle, std::vector<double>& tops);
  void spread_to_unpainted();
  void find_borders();
  std::optional<AreaSample> sample_at(int cell, double height) const;
  rt::RealPoint centre_of(int cell) const;

  const BakeLevel& level_;
  const BakeSettings& settings_;
  const rcCompactHeightfield& field_;
  uint32_t any_ground_;  ///< A walkable triangle, for ground that no triangle's area claims.
  /// By span, the level's triangle at its top. Empty if the tile has only one area.
  std::vector<uint32_t> sources_;
  /// By span, the lines that part it from neighbours in other areas.
  std::map<uint32_t, std::vector<Border>> borders_;
};

}  // namespace pf::compiler
