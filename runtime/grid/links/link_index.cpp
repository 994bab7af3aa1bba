#include "runtime/grid/links/link_index.hpp"

#include "runtime/grid/links.hpp"

namespace pf::rt {

bool LinkIndex::create(const pf_allocator& allocator, GridView& grid, size_t capacity) {
  if (capacity == 0) return true;
  layout_ = BlockLayout(grid.width(), grid.height());
  if (!first_.allocate(allocator, layout_.count(), {kNoLink, kNoLink}) ||
      !next_.allocate(allocator, capacity) ||
      !starts_by_row_.allocate(allocator, grid.height(), 0) ||
      !starts_by_column_.allocate(allocator, grid.width(), 0) ||
      !shortcuts.allocate(allocator, grid, capacity)) {
    return false;
  }
  for (auto slot = static_cast<uint32_t>(grid.links.size()); slot-- > 0;)
    insert(slot, grid.links[slot]);
  shortcuts.survey(grid);
  grid.link_index = this;
  return true;
}

uint32_t& LinkIndex::place_in_list(uint32_t slot, const GridLink& link, Side side) {
  uint32_t* place = &first_[layout_.home(end_of(link, side))][side];
  while (*place < slot) place = &next_[*place][side];
  return *place;
}

void LinkIndex::count(const GridLink& link, int32_t change) {
  starts_by_row_[link.from.y] += change;
  starts_by_column_[link.from.x] += change;
  count_ += change;
  ++version_;
}

void LinkIndex::insert(uint32_t slot, const GridLink& link) {
  for (const Side side : {kForward, kBackward})
    next_[slot][side] = std::exchange(place_in_list(slot, link, side), slot);
  count(link, 1);
}

void LinkIndex::erase(uint32_t slot, const GridLink& link) {
  for (const Side side : {kForward, kBackward}) place_in_list(slot, link, side) = next_[slot][side];
  count(link, -1);
}

}  // namespace pf::rt
