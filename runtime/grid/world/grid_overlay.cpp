#include "runtime/grid/world/grid_overlay.hpp"

#include "runtime/grid/rectangle.hpp"

namespace pf::rt {
namespace {

template <class T>
bool copy_array(const pf_allocator& allocator, const T* values, size_t count, Buffer<T>& copy) {
  if (!copy.allocate(allocator, count)) return false;
  std::copy_n(values, count, copy.data());
  return true;
}

}  // namespace

bool GridOverlay::create(const pf_allocator& allocator, const GridView& base) {
  const int32_t width = base.width();
  const int32_t height = base.height();
  if (!copy_array(allocator, base.open.rows.words, BitGrid::word_count(width, height), rows_) ||
      !copy_array(allocator, base.open.columns.words, BitGrid::word_count(height, width),
                  columns_) ||
      !copy_array(allocator, base.links.data(), base.links.size(), links_) ||
      !terrain_.allocate(allocator, base.cell_count()) ||
      !changed_in_row_.allocate(allocator, height, 0) ||
      !cells_of_terrain_.allocate(allocator, base.least_terrain, 0)) {
    return false;
  }
  Terrain* next = terrain_.data();
  Rectangle::of_size(width, height).for_each([&](Cell cell) { *next++ = base.terrain_at(cell); });
  journal_ = GrowingList<Before>(allocator);
  base_ = view_ = base;
  view_.open.rows.words = rows_.data();
  view_.open.columns.words = columns_.data();
  view_.links = links_;
  update_view();
  return true;
}

bool GridOverlay::set(Cell cell, Terrain terrain) {
  if (!journal_.push({cell, terrain_at(cell)})) return false;
  write(cell, terrain);
  return true;
}

void GridOverlay::undo() {
  for (size_t index = journal_.size(); index-- > 0;)
    write(journal_[index].cell, journal_[index].terrain);
  journal_.clear();
}

void GridOverlay::write(Cell cell, Terrain terrain) {
  count(cell, -1);
  terrain_[base_.cell_number(cell)] = terrain;
  assign_bit(rows_.data(), view_.open.rows.index(cell), terrain != kBlocked);
  assign_bit(columns_.data(), view_.open.columns.index(transposed(cell)), terrain != kBlocked);
  count(cell, 1);
  update_view();
}

void GridOverlay::count(Cell cell, int32_t change) {
  const Terrain now = terrain_at(cell);
  const Terrain before = base_.terrain_at(cell);
  if (now == before) return;
  changed_cells_ += change;
  changed_in_row_[cell.y] += change;
  if (now == kBlocked) return;
  if (before == kBlocked || now < before) cheaper_cells_ += change;
  if (now != kPlain) recosted_cells_ += change;
  if (now < base_.least_terrain) {
    cells_of_terrain_[now] += change;
    view_.least_terrain = std::min(view_.least_terrain, now);
  }
}

void GridOverlay::update_view() {
  Terrain& least = view_.least_terrain;
  while (least < base_.least_terrain && cells_of_terrain_[least] == 0) ++least;

  const Terrain* terrain =
      base_.terrain != nullptr || recosted_cells_ > 0 ? terrain_.data() : nullptr;
  if (std::exchange(view_.terrain, terrain) == terrain) return;
  for (size_t index = 0; index < links_.size(); ++index) {
    links_[index].cost = base_.links[index].cost * (view_.cost_scale() / base_.cost_scale());
  }
}

void GridOverlay::switch_links(std::span<const uint8_t> switched) {
  switched_links_ = links_switched_on_ = 0;
  for (size_t index = 0; index < links_.size(); ++index) {
    const GridLink& baked = base_.links[index];
    links_[index].enabled = baked.enabled;
    if (switched[baked.id] == 0) continue;
    links_[index].enabled = baked.enabled == 0 ? 1 : 0;
    ++switched_links_;
    links_switched_on_ += links_[index].enabled;
  }
}

}  // namespace pf::rt
