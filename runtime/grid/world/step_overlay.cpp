#include "runtime/grid/world/step_overlay.hpp"

#include "runtime/grid/step_rule.hpp"

namespace pf::rt {

bool StepOverlay::create(const pf_allocator& allocator, const GridView& grid) {
  allocator_ = allocator;
  grid_ = grid;
  if (grid.step_masks == nullptr) return true;
  if (!reserve()) return false;
  for (uint32_t number = 0; grid.barriers != nullptr && number < grid.cell_count(); ++number) {
    if (grid.barriers[number] != 0) set_barriers(grid.cell_at(number), grid.barriers[number]);
  }
  return true;
}

bool StepOverlay::reserve() {
  if (!masks_.empty()) return true;
  if (!barriers_.allocate(allocator_, grid_.cell_count(), 0) ||
      !masks_.allocate(allocator_, grid_.cell_count())) {
    return false;
  }
  grid_.barriers = barriers_.data();
  derive_step_masks(grid_, Rectangle::of_size(grid_.width(), grid_.height()), masks_.data());
  return true;
}

void StepOverlay::set_barriers(Cell cell, uint8_t barriers) {
  const auto count = [&](int32_t change) {
    barred_cells_ += barriers_at(cell) != 0 ? change : 0;
    one_way_sides_ += change * one_way_sides(grid_, cell);
  };
  count(-1);
  barriers_[grid_.cell_number(cell)] = barriers;
  count(1);
  derive_around(cell);
}

void StepOverlay::derive_around(Cell cell) {
  if (masks_.empty()) return;
  const Rectangle around = Rectangle::between(cell, cell).grown(1, 1);
  derive_step_masks(grid_, around.clipped_to(Rectangle::of_size(grid_.width(), grid_.height())),
                    masks_.data());
}

void StepOverlay::describe(GridView& view) const {
  view.barriers = barred_cells_ > 0 ? barriers_.data() : nullptr;
  view.has_one_way_steps = one_way_sides_ > 0;
  view.step_masks = needs_step_masks(view) ? masks_.data() : nullptr;
}

}  // namespace pf::rt
