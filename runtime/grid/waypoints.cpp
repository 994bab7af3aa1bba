#include "runtime/grid/waypoints.hpp"

#include "runtime/grid/sight.hpp"
#include "runtime/grid/steps.hpp"

namespace pf::rt {

size_t drop_straight_points(std::span<Cell> points) {
  size_t kept = std::min<size_t>(points.size(), 2);
  for (size_t next = kept; next < points.size(); ++next) {
    kept -= static_cast<size_t>(lies_between(points[kept - 2], points[kept - 1], points[next]));
    points[kept++] = points[next];
  }
  return kept == 2 && same_cell(points[0], points[1]) ? 1 : kept;
}

Cost walk_cost(const GridView& grid, Cell from, Cell to, const Pricing& pricing) {
  if (grid.terrain == nullptr && !pricing.layer.present()) return open_length(grid.moves, from, to);
  const auto is_open = [&](Cell cell) { return pricing.is_open(grid, cell); };
  Cost cost = 0;
  const bool open = all_steps(grid.moves, from, to, [&](Cell a, Cell b) {
    const bool straight = a.x == b.x || a.y == b.y;
    cost += (straight ? kStraight : grid.diagonal_length) *
            (pricing.terrain_at(grid, a) + pricing.terrain_at(grid, b));
    return !pricing.layer.present() ||
           (is_open(b) &&
            (straight || can_pass_corner(grid.moves, is_open({a.x, b.y}), is_open({b.x, a.y}))));
  });
  return open ? cost : kNoCost;
}

size_t smooth_points(const GridView& grid, std::span<Cell> points, Cost& saving,
                     const Pricing& pricing) {
  size_t kept = 0;
  for (const Cell point : points) {
    for (; kept >= 2 && sees(grid, points[kept - 2], point); --kept) {
      const Cost straight = walk_cost(grid, points[kept - 2], point, pricing);
      const Cost bent = walk_cost(grid, points[kept - 2], points[kept - 1], pricing) +
                        walk_cost(grid, points[kept - 1], point, pricing);
      if (straight > bent) break;
      saving += bent - straight;
    }
    points[kept++] = point;
  }
  return kept;
}

}  // namespace pf::rt
