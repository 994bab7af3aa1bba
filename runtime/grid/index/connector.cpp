#include "runtime/grid/index/connector.hpp"

#include "runtime/grid/index/cone_scan.hpp"
#include "runtime/grid/sight.hpp"
#include "runtime/grid/steps.hpp"

namespace pf::rt {
namespace {

int32_t sign(int32_t value) {
  return static_cast<int32_t>(value > 0) - static_cast<int32_t>(value < 0);
}

// Most long lines cross a wall. A few of their cells usually show that, with no branch to
// mispredict.
bool samples_are_open(const BitGrid& open, Cell from, Cell to) {
  uint64_t all_open = 1;
  for (int32_t eighths = 1; eighths < 8; ++eighths) {
    const size_t bit = open.index(
        {from.x + ((to.x - from.x) * eighths >> 3), from.y + ((to.y - from.y) * eighths >> 3)});
    all_open &= open.words[bit / 64] >> (bit % 64);
  }
  return all_open != 0;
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
  if (grid.terrain == nullptr) {
    // With unusual steps, a line may pass closer to a wall than the samples allow.
    if (grid.step_masks == nullptr && !samples_are_open(grid.open.rows, from, to)) return kNoCost;
    return sees(grid, from, to) ? open_length(grid.moves, from, to) : kNoCost;
  }
  if (grid.step_masks != nullptr) {
    const auto same_terrain = [&](Cell a, Cell b) {
      return grid.terrain_at(a) == grid.terrain_at(b);
    };
    const bool level =
        step_count(grid.moves, from, to) == 1 || all_steps(grid.moves, from, to, same_terrain);
    return level && sees(grid, from, to) ? straight_cost(grid, from, to) : kNoCost;
  }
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
  return found_.allocate(allocator, 2 * subgoals.cells.size() + 5) &&
         sweep_.allocate(allocator, grid.width());
}

std::span<const Anchor> GridConnector::anchors(Cell cell) {
  const Quadrants own = subgoals_->tangents(cell);
  // Arcs leave a subgoal only along its tangents, but a path may start in any direction.
  const size_t count = own == kAllQuadrants ? 0 : subgoals_from(cell, kAllQuadrants).size();
  found_.resize(count);
  if (own != kNoQuadrants) found_.push({subgoals_->vertex_at(*grid_, cell), 0});
  return {found_.data(), found_.size()};
}

std::span<const Anchor> GridConnector::subgoals_from(Cell cell, Quadrants quadrants) {
  if (grid_->moves == Moves::kAnyAngle) return tangents_in_sight(cell, quadrants);
  if (grid_->step_masks != nullptr) {
    found_.clear();
    scan_cones(*grid_, *subgoals_, cell, [&](Cell seen, bool is_subgoal) {
      if (is_subgoal)
        found_.push({subgoals_->vertex_at(*grid_, seen), straight_cost(*grid_, cell, seen)});
    });
    return found_;
  }
  return {found_.data(), find_direct_subgoals(*grid_, *subgoals_, cell, quadrants, found_.data())};
}

std::span<const Anchor> GridConnector::tangents_in_sight(Cell cell, Quadrants quadrants) {
  found_.clear();
  for (const Quadrants pair : {kFalling, kRising}) {
    const BitGrid& free =
        (pair == kFalling ? subgoals_->falling_free : subgoals_->rising_free).rows;
    sweep_.run(grid_->open.rows, cell, static_cast<Quadrants>(quadrants & pair),
               [&](int32_t y, int32_t first, int32_t last) {
                 for (Cell seen{first, y}; seen.x <= last; ++seen.x) {
                   // Along an axis, a corner of either kind is tangent.
                   if (seen.x != cell.x && y != cell.y)
                     seen.x += free.run_after<1>(free.index(seen) - 1, last - seen.x);
                   const Quadrants wanted = seen.x == cell.x || y == cell.y ? kAllQuadrants : pair;
                   if ((subgoals_->tangents(seen) & wanted) == 0) continue;
                   found_.push(
                       {subgoals_->vertex_at(*grid_, seen), open_length(grid_->moves, cell, seen)});
                 }
               });
  }
  return {found_.data(), found_.size()};
}

}  // namespace pf::rt
