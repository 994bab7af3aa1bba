#include "runtime/grid/links/shortcuts.hpp"

#include "runtime/grid/links.hpp"

namespace pf::rt {

bool Shortcuts::allocate(const pf_allocator& allocator, const GridView& grid, size_t most_links) {
  bool allocated =
      floors_.allocate(allocator, grid, most_links) && slots_.allocate(allocator, most_links);
  for (const Side side : {kForward, kBackward}) {
    allocated = allocated && by_row_[side].allocate(allocator, most_links) &&
                by_floor_[side].allocate(allocator, most_links);
  }
  return allocated;
}

void Shortcuts::find_slots(const GridView& grid) {
  slots_.clear();
  for (uint32_t slot = 0; slot < grid.links.size(); ++slot) {
    const GridLink& link = grid.links[slot];
    if (is_vacant(link)) continue;
    const Cell from = place_of(link.from);
    const Cell to = place_of(link.to);
    const auto dx = static_cast<Cost>(std::abs(from.x - to.x));
    const auto dy = static_cast<Cost>(std::abs(from.y - to.y));
    const Cost length =
        (dx + dy) * kStraight - std::min(dx, dy) * (2 * kStraight - grid.corner_length());
    // An any-angle grid counts in other units, so all its links are taken for shortcuts.
    if (grid.moves == Moves::kAnyAngle || link.cost < length * grid.length_factor(terrain_))
      slots_.push(slot);
  }
}

void Shortcuts::list(const GridView& grid, Side side) {
  by_row_[side].clear();
  by_floor_[side].clear();
  for (const uint32_t slot : slots_)
    by_row_[side].push({place_of(end_of(grid.links[slot], opposite(side))).y, slot});
  for (uint32_t slot = 0; is_stacked_ && slot < grid.links.size(); ++slot) {
    const GridLink& link = grid.links[slot];
    const uint32_t floor = floors_.floor_of(end_of(link, opposite(side)));
    if (floor != floors_.floor_of(end_of(link, side)))
      by_floor_[side].push({static_cast<int32_t>(floor), slot});
  }
  std::ranges::sort(by_row_[side]);
  std::ranges::sort(by_floor_[side]);
}

void Shortcuts::survey(const GridView& grid) {
  // A heuristic copes well with this many, and stacking weakens it for trips between floors.
  constexpr size_t kFew = 8;
  ++survey_count_;
  terrain_ = dearest_priced(grid);
  is_stacked_ = false;
  find_slots(grid);
  floors_.stack(grid, slots_);
  if (const size_t unstacked = slots_.size(); unstacked > 0) {
    is_stacked_ = true;
    find_slots(grid);
    is_stacked_ = slots_.size() <= (unstacked > kFew ? unstacked / 2 : 0);
    if (!is_stacked_) find_slots(grid);
  }
  Cost least = slots_.empty() ? 0 : kNoCost;
  for (const uint32_t slot : slots_) least = std::min(least, grid.links[slot].cost);
  least_length_ = least / (grid.cost_scale() / kStraight + (grid.moves == Moves::kAnyAngle));
  for (const Side side : {kForward, kBackward}) list(grid, side);
}

std::span<const Shortcuts::Entry> Shortcuts::stairs_to(uint32_t floor, Side side) const {
  const auto found =
      std::ranges::equal_range(by_floor_[side], static_cast<int32_t>(floor), {}, &Entry::key);
  return {found.begin(), found.end()};
}

}  // namespace pf::rt
