#pragma once

#include <array>

#include "runtime/grid/grid_view.hpp"

namespace pf::rt {

/// How many open cells have each terrain. Dear terrains are rounded down, to keep the table short.
class TerrainCounts {
 public:
  void add(Terrain terrain, int32_t count) { counts_[bucket_of(terrain)] += count; }

  /// Sets the view's least and usual terrain.
  void describe(GridView& grid) const {
    grid.least_terrain = kPlain;
    grid.usual = {};
    if (grid.terrain == nullptr) return;
    // The usual terrain gives the best bound on a walk across half the map.
    const int64_t walk = std::max(grid.width(), grid.height()) / 2;
    int64_t cheaper = 0;
    int64_t their_sum = 0;
    for (size_t bucket = 1; bucket < counts_.size() && cheaper <= walk / 2; ++bucket) {
      if (counts_[bucket] == 0) continue;
      const Terrain terrain = floor_of(bucket);
      if (cheaper == 0) grid.least_terrain = terrain;
      grid.usual = {terrain, static_cast<uint32_t>(cheaper * terrain - their_sum)};
      cheaper += counts_[bucket];
      their_sum += int64_t{counts_[bucket]} * terrain;
    }
  }

 private:
  static constexpr size_t kExact = 1024;
  static constexpr size_t kRounding = 64;

  static size_t bucket_of(Terrain terrain) {
    return terrain < kExact ? terrain : kExact + (terrain - kExact) / kRounding;
  }
  static Terrain floor_of(size_t bucket) {
    return static_cast<Terrain>(bucket < kExact ? bucket : kExact + (bucket - kExact) * kRounding);
  }

  std::array<int32_t, kExact + (UINT16_MAX - kExact) / kRounding + 1> counts_{};
};

}  // namespace pf::rt
