#include "runtime/grid/index/grid_targets.hpp"

#include "runtime/grid/index/connector.hpp"

namespace pf::rt {

bool GridTargets::create(const GridContext& map, std::span<const pf_cell> points) {
  const auto rows = static_cast<size_t>(map.base().height());
  if (!targets_.allocate(map.options().allocator, points.size()) ||
      !first_in_row_.allocate(map.options().allocator, rows + 2, 0))
    return false;
  Cell cell{};
  for (const pf_cell point : points) {
    if (map.locate_baked(point, cell)) ++first_in_row_[static_cast<size_t>(cell.y) + 2];
  }
  for (size_t row = 2; row < first_in_row_.size(); ++row)
    first_in_row_[row] += first_in_row_[row - 1];
  targets_.resize(first_in_row_[rows + 1]);
  for (uint32_t index = 0; index < points.size(); ++index) {
    if (map.locate_baked(points[index], cell))
      targets_[first_in_row_[static_cast<size_t>(cell.y) + 1]++] = {cell, index};
  }
  return true;
}

// Works outwards from the start's row, until a row is further than the nearest target so far.
void GridTargets::improve(GridContext& map, Cell start, NearestTarget& nearest) const {
  const GridView& grid = map.base();
  visit_outwards(targets_.size(), first_in_row_[static_cast<size_t>(start.y)], [&](size_t at) {
    const Target& target = targets_[at];
    // No step passes more than one row, even where rows are staggered.
    const Moves moves = is_staggered(grid.moves) ? Moves::kFour : grid.moves;
    const Cost rows_apart = open_length(moves, start, {start.x, target.cell.y});
    if (rows_apart * grid.length_factor(grid.least_terrain) > nearest.cost) return false;
    if (grid.least_walk(start, target.cell) <= nearest.cost)
      nearest.offer(target.index, direct_cost(grid, start, target.cell));
    return true;
  });
}

void GridTargets::improve(GridContext& map, Cell start, CostRow& row) const {
  const GridView& grid = map.base();
  // A sweep takes about as long as this many sight tests.
  constexpr size_t kFewTargets = 100;
  if (grid.terrain != nullptr || grid.step_masks != nullptr || targets_.size() < kFewTargets) {
    for (const auto& [cell, index] : targets_) {
      if (grid.least_walk(start, cell) < row.at(index))
        row.offer(index, direct_cost(grid, start, cell));
    }
    return;
  }
  map.sweep.run(grid.open.rows, start, kAllQuadrants, [&](int32_t y, int32_t first, int32_t last) {
    for (size_t at = first_in_row_[static_cast<size_t>(y)];
         at < first_in_row_[static_cast<size_t>(y) + 1]; ++at) {
      const auto& [cell, index] = targets_[at];
      if (cell.x >= first && cell.x <= last) row.offer(index, open_length(grid.moves, start, cell));
    }
  });
}

}  // namespace pf::rt
