#include "runtime/grid/step_rule.hpp"

namespace pf::rt {
namespace {

constexpr uint8_t kStraightSteps = 0x0F;

// Crossing the side of `from` that faces `way`.
bool is_barred(const GridView& grid, Cell from, Direction way) {
  return (grid.barriers_at(moved(from, way)) & bit_of(reversed(way))) != 0;
}

bool may_step(const GridView& grid, Cell from, Direction way) {
  const Cell to = moved(from, way);
  return grid.open.test(to) && !crosses_barrier(grid, from, way) &&
         (!is_diagonal(way) || can_pass_corner(grid.moves, grid.open.test({from.x, to.y}),
                                               grid.open.test({to.x, from.y})));
}

uint8_t step_mask_of(const GridView& grid, Cell cell) {
  if (!grid.open.test(cell)) return 0;
  uint32_t mask = 0;
  for_each_direction(open_ground_steps(grid.moves, cell), [&](Direction way) {
    if (may_step(grid, cell, way)) mask |= bit_of(way);
  });
  return static_cast<uint8_t>(mask);
}

}  // namespace

uint8_t open_ground_steps(Moves moves, Cell cell) {
  if (!is_staggered(moves)) return moves == Moves::kFour ? kStraightSteps : 0xFF;
  const bool columns = staggers_columns(moves);
  const auto both_sides = [&](int32_t along, int32_t across) {
    const auto bit = [&](Cell step) {
      return bit_of(direction_of(columns ? transposed(step) : step));
    };
    return across == 0 ? bit({along, 0}) | bit({-along, 0}) : bit({along, 1}) | bit({along, -1});
  };
  const int32_t lean = 2 * shift_of(moves, columns ? cell.x : cell.y) - 1;
  return static_cast<uint8_t>(both_sides(0, 1) | both_sides(lean, 1) |
                              (is_hex(moves) ? both_sides(1, 0) : 0));
}

bool crosses_barrier(const GridView& grid, Cell from, Direction way) {
  if (!is_diagonal(way) || is_staggered(grid.moves)) return is_barred(grid, from, way);
  const Direction across = direction_of({step_of(way).x, 0});
  const Direction down = direction_of({0, step_of(way).y});
  return is_barred(grid, from, across) || is_barred(grid, moved(from, across), down) ||
         is_barred(grid, from, down) || is_barred(grid, moved(from, down), across);
}

uint8_t sides_of(const GridView& grid, Cell cell) {
  uint32_t sides = is_staggered(grid.moves) ? open_ground_steps(grid.moves, cell) : kStraightSteps;
  for_each_direction(sides, [&](Direction way) {
    if (!grid.contains(moved(cell, way))) sides &= ~bit_of(way);
  });
  return static_cast<uint8_t>(sides);
}

int32_t one_way_sides(const GridView& grid, Cell cell) {
  int32_t count = 0;
  for_each_direction(sides_of(grid, cell), [&](Direction way) {
    count += ((grid.barriers_at(cell) & bit_of(way)) != 0) != is_barred(grid, cell, way) ? 1 : 0;
  });
  return count;
}

void derive_step_masks(const GridView& grid, const Rectangle& cells, uint8_t* masks) {
  cells.for_each([&](Cell cell) { masks[grid.cell_number(cell)] = step_mask_of(grid, cell); });
}

bool steps_are_sound(const GridView& grid) {
  if (grid.step_masks == nullptr) return !needs_step_masks(grid) && !grid.has_one_way_steps;
  bool sound = needs_step_masks(grid) && grid.moves != Moves::kAnyAngle;
  bool one_way = false;
  Rectangle::of_size(grid.width(), grid.height()).for_each([&](Cell cell) {
    sound &= grid.step_masks[grid.cell_number(cell)] == step_mask_of(grid, cell);
    if (grid.barriers_at(cell) == 0) return;
    sound &= (grid.barriers_at(cell) & ~sides_of(grid, cell)) == 0;
    one_way |= one_way_sides(grid, cell) != 0;
  });
  return sound && one_way == grid.has_one_way_steps;
}

}  // namespace pf::rt
