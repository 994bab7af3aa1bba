#include "runtime/grid/grid_storage.hpp"

#include "runtime/grid/terrain_counts.hpp"

namespace pf::rt {

bool GridStorage::create(const pf_allocator& allocator, int32_t width, int32_t height, Moves moves,
                         const Terrain* terrain) {
  if (!rows_.allocate(allocator, BitGrid::word_count(width, height), 0) ||
      !columns_.allocate(allocator, BitGrid::word_count(height, width), 0)) {
    return false;
  }
  view_ = {.open = {{rows_.data(), width, height}, {columns_.data(), height, width}},
           .moves = moves};

  bool uniform = true;
  for (int32_t y = 0; y < height; ++y) {
    for (int32_t left = 0; left < width; left += 64) {
      const Terrain* cells = terrain + view_.cell_number({left, y});
      uint64_t word = 0;
      for (int32_t bit = 0; bit < std::min(64, width - left); ++bit) {
        word |= static_cast<uint64_t>(cells[bit] != kBlocked) << bit;
        uniform &= (cells[bit] == kBlocked) | (cells[bit] == kPlain);
      }
      rows_[view_.open.rows.index({left, y}) / 64] = word;
    }
  }
  transpose_bits(view_.open.rows, columns_.data());
  if (uniform) return true;

  if (!terrain_.allocate(allocator, view_.cell_count())) return false;
  std::copy_n(terrain, terrain_.size(), terrain_.data());
  view_.terrain = terrain_.data();
  TerrainCounts counts;
  for (const Terrain cell : terrain_) counts.add(cell, 1);
  counts.describe(view_);
  return true;
}

}  // namespace pf::rt
