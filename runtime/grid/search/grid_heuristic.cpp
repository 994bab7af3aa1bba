#include "runtime/grid/search/grid_heuristic.hpp"

namespace pf::rt {

GridHeuristic::GridHeuristic(const GridView& grid, Side side, Cell goal, Cost factor,
                             Cost link_scale)
    : goal_(goal),
      straight_(kStraight * factor),
      diagonal_saving_((2 * kStraight - grid.corner_length()) * factor),
      link_scale_(link_scale) {
  if (grid.links.empty()) {
    stagger_ = grid.moves;
    plain_ = !is_staggered(stagger_);
    return;
  }
  const Shortcuts& links = grid.link_index->shortcuts;
  floors_ = links.floors();
  if (floors_ != nullptr) {
    // The middle of a goal area may lie off the map.
    const Cell near = Rectangle::of_size(grid.width(), grid.height()).nearest_to(goal);
    const Cell place = floors_->stacked(near);
    goal_ = {goal.x + place.x - near.x, goal.y + place.y - near.y};
    goal_floor_ = floors_->floor_of(near);
    survey_ = links.survey_count();
    by_stairs_ = links.by_row(side).empty();
  }
  if (by_stairs_) {
    list_stairs(grid, side);
  } else {
    allow_for_shortcuts(grid, side);
  }
  plain_ = floors_ == nullptr && shortcut_count_ == 0 && ceiling_ == kNoCost;
}

bool GridHeuristic::is_within(const GridHeuristic& other) const {
  const auto same = [](const Shortcut& a, const Shortcut& b) {
    return same_cell(a.from, b.from) && a.rest == b.rest;
  };
  return survey_ == other.survey_ &&
         (other.plain_ ||
          (ceiling_ == other.ceiling_ && std::ranges::equal(shortcuts_, other.shortcuts_, same)));
}

Cost GridHeuristic::by_shortcuts(const Rectangle& places) const {
  Cost least = ceiling_;
  for (const auto& [from, rest] : std::span(shortcuts_).first(shortcut_count_)) {
    least = std::min(least, walk(places.nearest_to(from), from) + rest);
  }
  return least;
}

Cost GridHeuristic::by_links(const Rectangle& cells) const {
  return by_shortcuts(
      Rectangle::between(stacked({cells.left, cells.top}), stacked({cells.right, cells.bottom})));
}

Cost GridHeuristic::from_place(Cell place) const {
  return std::min(walk(place, goal_), by_shortcuts(Rectangle::between(place, place)));
}

Cost GridHeuristic::refined(Cell cell) const {
  if (custom_.cost_to_goal != nullptr) return custom_.cost_to_goal(custom_.context, cell);
  if (is_staggered(stagger_)) return step_count(stagger_, cell, goal_) * straight_;
  const Cell place = stacked(cell);
  if (!by_stairs_) return from_place(place);
  if (on_goal_floor(cell)) return walk(place, goal_);
  return std::max(walk(place, goal_), by_shortcuts(Rectangle::between(place, place)));
}

Cost GridHeuristic::least_key(const Rectangle& line, std::span<const Cost> costs) const {
  // Within a floor, the links are priced once for the whole line.
  const bool at_once = on_one_floor(line);
  Cost least = kNoCost;
  Cost key = kNoCost;
  line.for_each([&, next = costs.begin()](Cell cell) mutable {
    const Cost cost = *next++;
    if (cost == kNoCost) return;
    least = std::min(least, cost);
    key = std::min(key, cost + (at_once ? walk(stacked(cell), goal_) : refined(cell)));
  });
  if (!at_once) return key;
  return by_stairs_ ? std::max(key, least + by_links(line)) : std::min(key, least + by_links(line));
}

// Looks outward from the target's row, for a link across which the bound falls by more than it
// costs.
GridHeuristic::Candidate GridHeuristic::best_link_to(const Shortcut& target, const GridView& grid,
                                                     Side side) const {
  constexpr int kMostTries = 256;
  const Shortcuts& links = grid.link_index->shortcuts;
  const std::span<const Shortcuts::Entry> rows = links.by_row(side);
  const Cost least =
      target.rest + links.least_length() * (grid.cost_scale() / kStraight) * link_scale_;
  auto below = std::ranges::lower_bound(rows, target.from.y, {}, &Shortcuts::Entry::key);
  auto above = below;
  Candidate best{{{}, kNoCost}, false};
  for (int tries = 0; above != rows.begin() || below != rows.end(); ++tries) {
    const bool goes_up =
        below == rows.end() ||
        (above != rows.begin() && target.from.y - above[-1].key < below->key - target.from.y);
    const auto [row, slot] = goes_up ? *--above : *below++;
    const Cost bound = least + static_cast<Cost>(std::abs(row - target.from.y)) * straight_;
    if (bound >= best.rest) break;
    if (tries == kMostTries) return {{{}, bound}, true};
    const GridLink& link = grid.links[slot];
    const Cost rest = link.cost * link_scale_ +
                      walk(stacked(end_of(link, opposite(side))), target.from) + target.rest;
    if (rest >= best.rest || !is_usable(grid, link)) continue;
    const Cell from = stacked(end_of(link, side));
    if (rest < from_place(from)) best = {{from, rest}, false};
  }
  return best;
}

// The goal and each shortcut found so far have a candidate, and the best of those is the next.
void GridHeuristic::allow_for_shortcuts(const GridView& grid, Side side) {
  std::array<Candidate, kMostShortcuts + 1> candidates{};
  candidates[0] = best_link_to({goal_, 0}, grid, side);
  for (;;) {
    const std::span known = std::span(candidates).first(shortcut_count_ + 1);
    Candidate& best = *std::ranges::min_element(known, {}, &Candidate::rest);
    if (best.rest == kNoCost) return;
    if (!best.gave_up && best.rest >= from_place(best.from)) {
      const auto index = static_cast<size_t>(&best - known.data());
      best = best_link_to(index == 0 ? Shortcut{goal_, 0} : shortcuts_[index - 1], grid, side);
    } else if (best.gave_up || shortcut_count_ == kMostShortcuts) {
      ceiling_ = best.rest;
      return;
    } else {
      shortcuts_[shortcut_count_++] = best;
      candidates[shortcut_count_] = best_link_to(best, grid, side);
    }
  }
}

void GridHeuristic::list_stairs(const GridView& grid, Side side) {
  // With more than this, one is always near, and the length on the stack says as much.
  constexpr size_t kMostStairs = 64;
  const auto stairs = grid.link_index->shortcuts.stairs_to(goal_floor_, side);
  for (size_t index = 0; index < stairs.size() && stairs.size() <= kMostStairs; ++index) {
    const GridLink& link = grid.links[stairs[index].slot];
    if (!is_usable(grid, link)) continue;
    Shortcut stair{stacked(end_of(link, side)),
                   link.cost * link_scale_ + walk(stacked(end_of(link, opposite(side))), goal_)};
    if (shortcut_count_ < kMostShortcuts) {
      shortcuts_[shortcut_count_++] = stair;
      continue;
    }
    Shortcut& furthest = *std::ranges::max_element(shortcuts_, {}, &Shortcut::rest);
    if (stair.rest < furthest.rest) std::swap(stair, furthest);
    ceiling_ = std::min(ceiling_, stair.rest);
  }
  if (shortcut_count_ == 0) ceiling_ = 0;
}

}  // namespace pf::rt
