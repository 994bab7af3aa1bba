// Finds the cheapest place of a goal area by pricing its places one at a time, for a query that has
// an index and no block search. It goes outwards, and stops once the straight line rules out the
// rest.
#pragma once

#include "runtime/grid/grid_context.hpp"

namespace pf::rt {

/// Calls `visit(tile)` for squares that cover `cells`, in rings around `centre`. It stops after a
/// ring in which every call returned false.
template <class Visit>
void for_each_tile_around(const Rectangle& cells, Cell centre, Visit visit) {
  centre = cells.nearest_to(centre);
  for (int32_t ring = 0, hopeful = 1; std::exchange(hopeful, 0) != 0; ++ring) {
    for_each_on_ring(ring, [&](Cell offset) {
      const Cell first{centre.x + offset.x * kBlockSide - kBlockSide / 2,
                       centre.y + offset.y * kBlockSide - kBlockSide / 2};
      const Rectangle tile =
          Rectangle{first.x, first.y, first.x + kBlockSide - 1, first.y + kBlockSide - 1}
              .clipped_to(cells);
      if (!tile.empty() && visit(tile)) ++hopeful;
    });
  }
}

/// Sets the map's `area_end`, and returns whether there is one. `price(cell)` gives the cost of the
/// best path there, or kNoCost. With `or_closest`, the cell nearest to the area will do.
template <class Price>
bool find_cheapest_place(GridContext& map, Cell start, bool or_closest, Price price) {
  const GridView& grid = map.grid();
  const GoalArea& area = map.area;
  const auto least_cost = [&](const Rectangle& cells) {
    return grid.links.empty() ? grid.least_walk(start, cells.nearest_to(start)) : 0;
  };
  std::pair best(kInfinity, kNoCost);
  const auto offer = [&](Cell cell, double gap) {
    if (std::pair(gap, least_cost(Rectangle::between(cell, cell))) >= best ||
        map.reach(start, cell) == Reach::kNo)
      return;
    const std::pair offered(gap, price(cell));
    if (offered.second == kNoCost || offered >= best) return;
    best = offered;
    map.area_end = cell;
  };
  for_each_tile_around(area.bounds(), start, [&](const Rectangle& tile) {
    if (least_cost(tile.grown(1, 1)) >= best.second) return false;
    area.for_each_candidate(tile, [&](Cell cell) {
      if (grid.open.test(cell) && area.target_at(cell)) offer(cell, 0);
    });
    return true;
  });
  if (best.second != kNoCost || !or_closest) return best.second != kNoCost;

  const Rectangle everywhere = Rectangle::of_size(grid.width(), grid.height());
  for_each_tile_around(everywhere, area.middle_target(), [&](const Rectangle& tile) {
    if (area.least_gap_in(tile) > best.first) return false;
    tile.for_each([&](Cell cell) {
      if (grid.open.test(cell)) offer(cell, area.gap_at(cell));
    });
    return true;
  });
  return best.second != kNoCost;
}

}  // namespace pf::rt
