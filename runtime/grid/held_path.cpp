#include "runtime/grid/held_path.hpp"

#include "runtime/grid/links.hpp"
#include "runtime/grid/sight.hpp"
#include "runtime/grid/steps.hpp"

namespace pf::rt {
namespace {

bool can_walk(const GridView& grid, Cell from, Cell to) {
  if (grid.step_masks == nullptr && in_sight(grid.open, from, to)) return true;
  return grid.moves != Moves::kAnyAngle && steps_are_legal(grid, from, to);
}

template <class Test>
bool all_segments(const GridView& grid, std::span<const Cell> points, Test test) {
  for (size_t index = 0; index < points.size(); ++index) {
    if (!grid.contains(points[index]) || !grid.open.test(points[index])) return false;
    if (index > 0 && !test(points[index - 1], points[index])) return false;
  }
  return true;
}

}  // namespace

bool is_walkable(const GridView& grid, std::span<const Cell> points) {
  return all_segments(grid, points, [&](Cell from, Cell to) {
    return can_walk(grid, from, to) || cheapest_link(grid, from, to) != nullptr;
  });
}

bool costs_as_before(const GridView& base, const GridView& grid, std::span<const Cell> points) {
  const bool uniform = base.terrain == nullptr && grid.terrain == nullptr;
  const auto same_cost = [&](Cell a, Cell b) {
    return base.terrain_at(a) + base.terrain_at(b) == grid.terrain_at(a) + grid.terrain_at(b);
  };
  return all_segments(grid, points, [&](Cell from, Cell to) {
    return can_walk(grid, from, to) && (uniform || all_steps(grid.moves, from, to, same_cost));
  });
}

}  // namespace pf::rt
