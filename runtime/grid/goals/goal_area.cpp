#include "runtime/grid/goals/goal_area.hpp"

#include "runtime/core/solver.hpp"
#include "runtime/grid/nearest_cells.hpp"
#include "runtime/grid/sight.hpp"
#include "runtime/grid/step_rule.hpp"
#include "runtime/grid/steps.hpp"

namespace pf::rt {
namespace {

// Far enough to hold any range on any map, and near enough that no sum overflows.
constexpr int64_t kFarthest = 1 << 28;

}  // namespace

bool GoalArea::assign(const Agent& agent, const pf_grid_goal& goal, const TargetSet* set) {
  *this = {};
  agent_ = agent;
  kind_ = goal.kind;
  flags_ = goal.flags;
  if ((flags_ & ~uint32_t{PF_GOAL_IN_SIGHT | PF_GOAL_SIDES_ONLY}) != 0) return false;
  const Rectangle map = Rectangle::of_size(agent.places->width(), agent.places->height());
  int32_t reach = 1;
  if (has_rectangle()) {
    const int64_t left = int64_t{goal.cells.corner.x} - agent.baked->origin.x;
    const int64_t top = int64_t{goal.cells.corner.y} - agent.baked->origin.y;
    if (std::min(goal.cells.width, goal.cells.height) < 1 || !(goal.range >= 0) ||
        std::max<int64_t>({std::abs(left), std::abs(top), goal.cells.width, goal.cells.height}) >
            kFarthest) {
      return false;
    }
    targets_ = {static_cast<int32_t>(left), static_cast<int32_t>(top),
                static_cast<int32_t>(left + goal.cells.width - 1),
                static_cast<int32_t>(top + goal.cells.height - 1)};
    // A range of sqrt(2) must admit a diagonal neighbour, however it was rounded.
    squared_range_ = goal.range * goal.range * (1 + 1e-9);
    // Staggered rows lie closer together than a step is long.
    const double rows = goal.range * (is_staggered(agent.places->moves) ? 1.5 : 1);
    if (kind_ == PF_TO_WITHIN) reach = static_cast<int32_t>(std::min(rows + 1, 2.0 * kFarthest));
  } else if (kind_ == PF_TO_ANY_OF) {
    points_ = {goal.points, goal.count};
    targets_ = {map.right + 2, map.bottom + 2, -kMaxGridSide, -kMaxGridSide};
    for (const pf_cell point : points_) {
      const Cell cell = agent.baked->to_cell(point);
      if (map.contains(cell)) targets_ = targets_.joined_with(Rectangle::between(cell, cell));
    }
  } else if (is_set() && set != nullptr) {
    set_ = set;
    version_ = set->version();
    targets_ = set->size() > 0 ? map : Rectangle{0, 0, -kMaxGridSide, -kMaxGridSide};
  } else {
    return false;
  }
  bounds_ = places_around(targets_, reach).clipped_to(map);
  return true;
}

void GoalArea::assign_nearest(const Agent& agent, Cell cell, double least_gap) {
  // PF_CLOSEST measures from where an agent is placed, whatever its size.
  const Agent point_sized{agent.baked, agent.places, agent.places, 1};
  const pf_grid_goal goal{.kind = PF_TO_WITHIN,
                          .cells = {agent.baked->to_source(cell), 1, 1},
                          .range = std::sqrt(least_gap)};
  falls_short_ = assign(point_sized, goal, nullptr) && least_gap > 0;
}

Cost GoalArea::radius() const {
  const Moves moves = agent_.places->moves;
  const Cell middle = centre();
  const Cost to_corner = open_length(moves, middle, {bounds_.right, bounds_.bottom}) + kStraight;
  const Rectangle inner = places_around(targets_, 0);
  if (kind_ != PF_TO_WITHIN || moves != Moves::kEight ||
      !bounds_.contains({inner.left, inner.top}) ||
      !bounds_.contains({inner.right, inner.bottom})) {
    return to_corner;
  }
  // Eight moves make a straight line at most this much longer.
  constexpr double kMostDetour = 1.083;
  const Cell farthest{middle.x - inner.left > inner.right - middle.x ? inner.left : inner.right,
                      middle.y - inner.top > inner.bottom - middle.y ? inner.top : inner.bottom};
  const double range = std::min<double>(std::sqrt(squared_range_), 2 * kMaxGridSide);
  return std::min(to_corner, open_length(moves, middle, farthest) +
                                 static_cast<Cost>(range * kMostDetour * kStraight) + 1);
}

std::array<uint32_t, 16> GoalArea::candidates_in(const Rectangle& cells) const {
  std::array<uint32_t, 16> rows{};
  const auto add = [&](const Rectangle& places) {
    const Rectangle part = places.clipped_to(cells);
    for (int32_t y = part.top; !part.empty() && y <= part.bottom; ++y)
      rows[y - cells.top] |= ((1U << part.width()) - 1) << (part.left - cells.left);
  };
  if (has_rectangle()) add(cells);
  for (const pf_cell point : points_) {
    const Cell cell = agent_.baked->to_cell(point);
    if (agent_.places->contains(cell)) add(places_around(Rectangle::between(cell, cell), 1));
  }
  if (!is_set()) return rows;

  // Each row of targets is smeared sideways, and then over the rows that it can be reached from.
  const BitGrid& targets = set_->bits();
  const int32_t last_row = std::min(cells.bottom + agent_.size, targets.height - 1);
  const int32_t last_offset = std::min(agent_.size, targets.width - 1 - cells.left);
  for (int32_t y = std::max(cells.top - 1, 0); y <= last_row; ++y) {
    uint64_t smeared = 0;
    for (int32_t offset = -1; offset <= last_offset; ++offset)
      smeared |= targets.bits_from(targets.index({cells.left + offset, y}));
    const auto bits = static_cast<uint32_t>(smeared) & ((1U << cells.width()) - 1);
    for (int32_t row = std::max(y - agent_.size, cells.top); row <= std::min(y + 1, cells.bottom);
         ++row)
      rows[row - cells.top] |= bits;
  }
  return rows;
}

bool GoalArea::touches(Cell cell, Cell target) const {
  const GridView& ground = *agent_.ground;
  const Cell edge = footprint(cell).nearest_to(target);
  const Cell step{target.x - edge.x, target.y - edge.y};
  if (std::max(std::abs(step.x), std::abs(step.y)) != 1) return same_cell(edge, target);
  const Direction way = direction_of(step);
  const bool sides_only = (flags_ & PF_GOAL_SIDES_ONLY) != 0 && !is_staggered(ground.moves);
  return (open_ground_steps(sides_only ? Moves::kFour : ground.moves, edge) & bit_of(way)) != 0 &&
         (ground.barriers == nullptr || !ground.contains(target) ||
          !crosses_barrier(ground, edge, way));
}

bool GoalArea::reaches(Cell cell, Cell target) const {
  return agent_.ground->open.test(target) ? footprint(cell).contains(target)
                                          : touches(cell, target);
}

// A blocked target is seen if the cell before it is.
bool GoalArea::has_sight(Cell from, Cell target) const {
  const GridView& ground = *agent_.ground;
  if (!ground.contains(target)) return false;
  if (ground.open.test(target)) return sees(ground, from, target);
  Cell before = from;
  all_steps(ground.moves == Moves::kAnyAngle ? Moves::kEight : ground.moves, from, target,
            [&](Cell cell, Cell) { return ground.open.test(before = cell); });
  return ground.open.test(before) && sees(ground, from, before) &&
         !crosses_barrier(ground, before, direction_of({target.x - before.x, target.y - before.y}));
}

GoalArea::Line GoalArea::line_to_targets(Cell cell) const {
  const Moves moves = agent_.places->moves;
  const Cell target = targets_.nearest_to(cell);
  const Cell edge = footprint(cell).nearest_to(target);
  Line best{edge, target, kInfinity};
  // A cell in the next staggered row may be nearer than the one straight across.
  const int32_t slack = is_staggered(moves) ? 1 : 0;
  Rectangle::between(target, target)
      .grown(slack, slack)
      .clipped_to(targets_)
      .for_each([&](Cell other) {
        const double squared_length = squared_distance(moves, edge, other.x, other.y);
        if (squared_length < best.squared_length) best = {edge, other, squared_length};
      });
  return best;
}

std::optional<Cell> GoalArea::target_at(Cell cell) const {
  std::optional<Cell> found;
  const auto try_around = [&](auto test) {
    footprint(cell).grown(1, 1).clipped_to(targets_).for_each([&](Cell target) {
      if (!found && test(target)) found = target;
    });
  };
  if (kind_ == PF_TO_BESIDE) try_around([&](Cell target) { return touches(cell, target); });
  if (is_set())
    try_around([&](Cell target) { return set_->bits().test(target) && reaches(cell, target); });
  if (kind_ == PF_TO_WITHIN) {
    const Line line = line_to_targets(cell);
    if (line.squared_length <= squared_range_ &&
        ((flags_ & PF_GOAL_IN_SIGHT) == 0 || has_sight(line.from, line.target)))
      return line.target;
  }
  for (const pf_cell point : points_) {
    const Cell target = agent_.baked->to_cell(point);
    if (agent_.places->contains(target) && reaches(cell, target)) return target;
  }
  return found;
}

double GoalArea::least_gap_in(const Rectangle& cells) const {
  const Rectangle places = places_around(targets_, 0);
  const Cell from = cells.nearest_to(places.nearest_to({cells.left, cells.top}));
  const Cell to = places.nearest_to(from);
  return squared_distance(Moves::kEight, from, to.x, to.y) /
         (is_staggered(agent_.places->moves) ? 4 : 1);
}

}  // namespace pf::rt
