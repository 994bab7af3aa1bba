#include "runtime/grid/connector.hpp"

#include "runtime/grid/sight.hpp"

namespace pf::rt {
namespace {

int32_t sign(int32_t value) {
  return static_cast<int32_t>(value > 0) - static_cast<int32_t>(value < 0);
}

bool walks_on_one_terrain(const GridView& grid, Cell from, Cell to) {
  const Terrain terrain = grid.terrain_at(from);
  const Cell step{sign(to.x - from.x), sign(to.y - from.y)};
  while (!same_cell(from, to)) {
    const Cell next{from.x + step.x, from.y + step.y};
    if (!grid.can_step(from, next) || grid.terrain_at(next) != terrain) return false;
    from = next;
  }
  return true;
}

}  // namespace

Cell straight_bend(Moves moves, Cell from, Cell to) {
  if (moves == Moves::kFour) return {from.x, to.y};
  const int32_t diagonal = std::min(std::abs(to.x - from.x), std::abs(to.y - from.y));
  return {from.x + diagonal * sign(to.x - from.x), from.y + diagonal * sign(to.y - from.y)};
}

Cost direct_cost(const GridView& grid, Cell from, Cell to) {
  if (grid.terrain == nullptr)
    return in_sight(grid.open, from, to) ? open_length(grid.moves, from, to) : kNoCost;
  const bool adjacent = std::abs(to.x - from.x) <= 1 && std::abs(to.y - from.y) <= 1;
  const Cell bend = straight_bend(grid.moves, from, to);
  const bool direct =
      (adjacent && grid.can_step(from, to)) ||
      (walks_on_one_terrain(grid, from, bend) && walks_on_one_terrain(grid, bend, to));
  return direct ? straight_cost(grid, from, to) : kNoCost;
}

bool GridConnector::allocate(const pf_allocator& allocator, const GridView& grid,
                             const Subgoals& subgoals) {
  grid_ = &grid;
  subgoals_ = &subgoals;
  // A sweep meets a subgoal on an axis twice, and the one it starts from four times.
  return found_.allocate(allocator, 2 * subgoals.cells.size() + 4) &&
         sweep_.allocate(allocator, grid.width());
}

std::span<const Anchor> GridConnector::anchors(Cell cell) {
  // A path may leave a corner in any direction, but an any-angle arc only along a tangent.
  if (grid_->moves == Moves::kAnyAngle) return tangents(cell, kAllQuadrants);
  if (subgoals_->plain.test(cell)) return neighbours(cell);
  found_.clear();
  found_.push({subgoals_->vertex_at(*grid_, cell), 0});
  return {found_.data(), 1};
}

std::span<const Anchor> GridConnector::neighbours(Cell cell) {
  if (grid_->moves != Moves::kAnyAngle) {
    return {found_.data(), find_direct_subgoals(*grid_, *subgoals_, cell, found_.data())};
  }
  return tangents(cell, tangent_quadrants(*grid_, cell));
}

std::span<const Anchor> GridConnector::tangents(Cell cell, Quadrants quadrants) {
  const BitGrid& plain = subgoals_->plain.rows;
  found_.clear();
  sweep_.run(grid_->open.rows, cell, quadrants, [&](int32_t y, int32_t first, int32_t last) {
    for (Cell seen{first, y}; seen.x <= last; ++seen.x) {
      seen.x += plain.run_after<1>(plain.index(seen) - 1, last - seen.x + 1);
      if (seen.x > last || !points_into(tangent_quadrants(*grid_, seen), seen, cell)) continue;
      found_.push({subgoals_->vertex_at(*grid_, seen), open_length(grid_->moves, cell, seen)});
    }
  });
  return {found_.data(), found_.size()};
}

}  // namespace pf::rt
