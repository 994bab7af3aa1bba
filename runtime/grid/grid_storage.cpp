#include "runtime/grid/grid_storage.hpp"

#include "runtime/grid/step_rule.hpp"
#include "runtime/grid/terrain_counts.hpp"

namespace pf::rt {

bool GridStorage::add_steps(const pf_allocator& allocator, const uint8_t* barriers) {
  const Rectangle map = Rectangle::of_size(view_.width(), view_.height());
  view_.diagonal_length = diagonal_length_of(view_.moves);
  if (barriers != nullptr) {
    if (!barriers_.allocate(allocator, view_.cell_count(), 0)) return false;
    map.for_each([&](Cell cell) {
      const uint32_t number = view_.cell_number(cell);
      if (barriers[number] != 0) barriers_[number] = barriers[number] & sides_of(view_, cell);
      if (barriers_[number] != 0) view_.barriers = barriers_.data();
    });
    map.for_each([&](Cell cell) {
      view_.has_one_way_steps |= view_.barriers_at(cell) != 0 && one_way_sides(view_, cell) != 0;
    });
  }
  if (!needs_step_masks(view_)) return true;
  if (!step_masks_.allocate(allocator, view_.cell_count())) return false;
  derive_step_masks(view_, map, step_masks_.data());
  view_.step_masks = step_masks_.data();
  return true;
}

bool GridStorage::create(const pf_allocator& allocator, int32_t width, int32_t height, Moves moves,
                         const Terrain* terrain, const uint8_t* barriers) {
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
  if (!add_steps(allocator, barriers)) return false;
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
