#include "runtime/grid/goals/area_search.hpp"

#include "runtime/core/solver.hpp"

namespace pf::rt {

BlockHeuristic AreaSearch::heuristic() const {
  if (area_->is_set() || area_->bounds().empty()) return {};
  const GridView& grid = blocks_->grid();
  // From among scattered targets, heading for their centre would pass the nearest by.
  if (!area_->has_rectangle() &&
      2 * open_length(grid.moves, start_, area_->centre()) < 3 * area_->radius())
    return {};
  BlockHeuristic heuristic = blocks_->heuristic_for(kForward, start_, area_->centre());
  const Rectangle places =
      area_->bounds().clipped_to(Rectangle::of_size(grid.width(), grid.height()));
  if (!places.empty()) heuristic.widen(places, area_->radius());
  return heuristic;
}

void AreaSearch::begin(BlockSearch& blocks, Cell start, const GoalArea& area, bool or_closest) {
  blocks_ = &blocks;
  area_ = &area;
  or_closest_ = or_closest;
  start_ = end_ = start;
  // An agent often asks when it is already there.
  cost_ = area.bounds().contains(start) && area.target_at(start) ? 0 : kNoCost;
  blocks.begin(kForward, heuristic());
  blocks.seed(start);
}

void AreaSearch::offer_places(BlockId block) {
  const Rectangle cells = blocks_->layout().cells(block);
  const BlockField& field = blocks_->field_of(block);
  area_->for_each_candidate(cells, [&](Cell cell) {
    const Cost cost = field.at(BlockField::index(cells, cell));
    if (cost >= cost_ || !area_->target_at(cell)) return;
    cost_ = cost;
    end_ = cell;
  });
}

// The search has covered all that it can reach.
void AreaSearch::take_closest() {
  std::pair best(kInfinity, kNoCost);
  const auto least_gap = [&](BlockId block) {
    return area_->least_gap_in(blocks_->layout().cells(block));
  };
  const auto offer = [&](BlockId block) {
    if (least_gap(block) > best.first) return;
    const Rectangle cells = blocks_->layout().cells(block);
    const BlockField& field = blocks_->field_of(block);
    cells.for_each([&](Cell cell) {
      const std::pair offered(area_->gap_at(cell), field.at(BlockField::index(cells, cell)));
      if (offered.second == kNoCost || offered >= best) return;
      best = offered;
      end_ = cell;
    });
  };
  // The nearest block rules out most of the others.
  offer(std::ranges::min(blocks_->touched(), {}, least_gap));
  std::ranges::for_each(blocks_->touched(), offer);
  cost_ = best.second;
}

pf_status AreaSearch::advance(uint64_t work_budget) {
  const pf_status status =
      advance_until(*blocks_, cost_, work_budget, [&](BlockId block) { offer_places(block); });
  if (status != PF_NO_PATH || !or_closest_) return status;
  take_closest();
  return PF_OK;
}

}  // namespace pf::rt
