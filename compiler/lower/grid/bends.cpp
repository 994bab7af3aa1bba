#include "compiler/lower/grid/bends.hpp"

#include "runtime/grid/step_rule.hpp"

namespace pf::compiler {
namespace {

// Every route that `is_needed_between` looks at lies within two cells.
bool is_open_ground_around(const rt::GridView& grid, rt::Cell cell) {
  for (int32_t y = cell.y - 2; y <= cell.y + 2; ++y) {
    for (int32_t x = cell.x - 2; x <= cell.x + 2; ++x) {
      if (!grid.contains({x, y}) || grid.terrain_at({x, y}) != grid.terrain_at(cell) ||
          grid.barriers_at({x, y}) != 0)
        return false;
    }
  }
  return true;
}

bool is_open_ground_step(rt::Moves moves, rt::Cell from, rt::Cell to) {
  return step_count(moves, from, to) == 1;
}

bool is_needed_between(const rt::GridView& grid, rt::Cell from, rt::Cell middle, rt::Cell to) {
  const auto length_by = [&](rt::Cell cell) {
    return open_length(grid.moves, from, cell) + open_length(grid.moves, cell, to);
  };
  if (is_open_ground_step(grid.moves, from, to) && grid.can_step(from, to)) return false;
  const rt::Cost length = length_by(middle);
  bool free = length == open_length(grid.moves, from, to);
  bool beaten = false;
  rt::for_each_direction(open_ground_steps(grid.moves, from), [&](rt::Direction way) {
    const rt::Cell other = moved(from, way);
    if (!is_open_ground_step(grid.moves, other, to)) return;
    const bool legal = grid.can_step(from, other) && grid.can_step(other, to) &&
                       grid.terrain_at(other) == grid.terrain_at(middle);
    beaten |= legal && length_by(other) < length;
    free &= legal || length_by(other) != length;
  });
  return !free && !beaten;
}

}  // namespace

bool may_bend_at(const rt::GridView& grid, rt::Cell cell) {
  if (is_open_ground_around(grid, cell)) return false;
  bool bends = false;
  rt::for_each_direction(open_ground_steps(grid.moves, cell), [&](rt::Direction way) {
    const rt::Cell next = moved(cell, way);
    if (!grid.open.test(next)) return;
    const bool leaves = grid.can_step(cell, next);
    bends |= leaves != grid.can_step(next, cell) ||
             (leaves && grid.terrain_at(next) != grid.terrain_at(cell));
  });
  const rt::DirectionSet steps = grid.step_masks[grid.cell_number(cell)];
  rt::for_each_direction(steps, [&](rt::Direction in) {
    rt::for_each_direction(steps & ~bit_of(in), [&](rt::Direction out) {
      bends = bends || is_needed_between(grid, moved(cell, in), cell, moved(cell, out));
    });
  });
  return bends;
}

}  // namespace pf::compiler
