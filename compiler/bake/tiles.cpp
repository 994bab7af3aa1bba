#include "compiler/bake/tiles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

// Columns of voxels over walkable ground. This many take several minutes of one core.
constexpr double kMostColumns = 1e9;
// Beyond this, floats no longer tell the parts of a voxel apart.
constexpr double kMostVoxelsAcross = 1 << 20;
// How often a triangle may be listed for a tile, in all.
constexpr double kMostListings = 2e8;

struct TileRange {
  int32_t first_column, last_column, first_row, last_row;

  double count() const { return (last_column - first_column + 1.0) * (last_row - first_row + 1.0); }
};

// `excess` is how many times too narrow the voxels are.
[[noreturn]] void refuse_voxels(const BakeLevel& level, const BakeSettings& settings,
                                double excess) {
  const auto& [low, high] = level.bounds;
  const double wider = std::max(1.5 * excess, 2.0);
  throw Error(fmt::format(
      "voxels {:g} wide are too small for a scene of {:g} by {:g}, which would take too long to "
      "bake; give --voxel {:.2g},{:.2g} or more, or --exclude far scenery. If the scene is not in "
      "metres, give --radius, --height and --climb in its units",
      settings.voxel.width, high[0] - low[0], high[2] - low[2], settings.voxel.width * wider,
      std::min(settings.voxel.height * wider, settings.agent.height / 4)));
}

TileRange tiles_under(const BakeLevel::Box& box, const BakeLevel& level,
                      const BakeSettings& settings) {
  const double margin = settings.border_voxels * settings.voxel.width;
  const auto tile_at = [&](double place, size_t axis) {
    const double within = std::clamp<double>(place, level.walkable_bounds.low[axis],
                                             level.walkable_bounds.high[axis]);
    return static_cast<int32_t>((within - level.bounds.low[axis]) /
                                (settings.tile_voxels * settings.voxel.width));
  };
  return {tile_at(box.low[0] - margin, 0), tile_at(box.high[0] + margin, 0),
          tile_at(box.low[2] - margin, 2), tile_at(box.high[2] + margin, 2)};
}

}  // namespace

std::vector<BakeTile> tiles_of(const BakeLevel& level, const BakeSettings& settings) {
  const double width = settings.voxel.width;
  const auto& [low, high] = level.bounds;
  const double excess =
      std::max(std::sqrt(level.walkable_area / kMostColumns) / width,
               std::max(high[0] - low[0], high[2] - low[2]) / width / kMostVoxelsAcross);
  if (excess > 1) refuse_voxels(level, settings, excess);

  // Long, thin triangles have little area, but each visits every tile under its bounds.
  const double most_tiles = 2 * kMostColumns / (settings.tile_voxels * settings.tile_voxels);
  std::vector<TileRange> ranges;
  double listings = 0;
  for (const BakeLevel::Triangle& triangle : level.triangles) {
    listings += ranges.emplace_back(tiles_under(level.box_of(triangle), level, settings)).count();
  }
  if (listings > kMostListings) refuse_voxels(level, settings, std::sqrt(listings / kMostListings));

  std::map<std::pair<int32_t, int32_t>, std::vector<uint32_t>> listed;
  for (uint32_t triangle = 0; triangle < ranges.size(); ++triangle) {
    if (!level.is_walkable(level.triangles[triangle])) continue;
    const TileRange& range = ranges[triangle];
    for (int32_t row = range.first_row; row <= range.last_row; ++row) {
      for (int32_t column = range.first_column; column <= range.last_column; ++column) {
        listed.try_emplace({row, column});
      }
      if (static_cast<double>(listed.size()) > most_tiles) refuse_voxels(level, settings, 2);
    }
  }
  for (uint32_t triangle = 0; triangle < ranges.size(); ++triangle) {
    const TileRange& range = ranges[triangle];
    for (int32_t row = range.first_row; row <= range.last_row; ++row) {
      const auto end = listed.upper_bound({row, range.last_column});
      for (auto tile = listed.lower_bound({row, range.first_column}); tile != end; ++tile) {
        tile->second.push_back(triangle);
      }
    }
  }
  std::vector<BakeTile> tiles;
  tiles.reserve(listed.size());
  for (auto& [place, triangles] : listed)
    tiles.push_back({place.second, place.first, std::move(triangles)});
  return tiles;
}

}  // namespace pf::compiler
