#include "runtime/grid/blocks/flow_field.hpp"

#include "runtime/core/solver.hpp"
#include "runtime/grid/blocks/block_astar.hpp"
#include "runtime/grid/blocks/descent.hpp"

namespace pf::rt {

bool FlowField::allocate(const pf_allocator& allocator, const GridView& grid, bool may_change) {
  may_change_ = may_change;
  return search_.allocate(allocator, grid, {grid.width(), grid.height()}, {.fields = SIZE_MAX}) &&
         repair_.allocate(allocator, search_.layout());
}

void FlowField::begin(std::span<const Cell> goals, const FlowOptions& options) {
  const GridView& grid = search_.grid();
  search_.set_pricing({layer_, may_change_});
  const auto scale = static_cast<double>(search_.pricing().scale(grid));
  limit_ = std::min(grid.to_limit(options.limit * scale), kNoCost - 1);
  repair_.clear();
  search_.begin(options.outward ? kForward : kBackward);
  for (const Cell goal : goals)
    search_.seed({goal.x - options.origin.x, goal.y - options.origin.y});
}

void FlowField::restart() {
  repair_.clear();
  search_.restart();
}

bool FlowField::advance(uint64_t work_budget) {
  for (; !is_complete(); work_budget -= std::min(work_budget, kNodesPerVisit)) {
    if (work_budget == 0) return false;
    if (repair_.done()) {
      search_.visit_best();
    } else {
      repair_.raise_next(search_);
    }
  }
  return true;
}

Cost FlowField::cost_at(Cell cell) const {
  const BlockId block = search_.layout().home(cell);
  if (!search_.has_visited(block)) return kNoCost;
  const Cost cost =
      search_.kept_field_of(block).at(BlockField::index(search_.layout().cells(block), cell));
  return cost <= limit_ ? cost : kNoCost;
}

Direction FlowField::step_at(Cell cell) const {
  const Cost cost = cost_at(cell);
  if (cost == 0 || cost == kNoCost) return cost == 0 ? Direction::kNone : Direction::kUnreached;
  const BlockLayout& layout = search_.layout();
  const Rectangle holders = layout.holders(cell);
  // The home block comes first, as it does in `write`.
  for (int32_t row = holders.bottom; row >= holders.top; --row) {
    for (int32_t column = holders.right; column >= holders.left; --column) {
      const BlockId block = layout.at(column, row);
      if (!search_.has_visited(block)) continue;
      BlockGround ground;
      const Rectangle cells = layout.cells(block);
      ground.load(search_.grid(), search_.pricing(), cells, false);
      const Direction way =
          step_down(ground, search_.side(), search_.kept_field_of(block), cell, cost);
      if (way != Direction::kNone) return way;
    }
  }
  return search_.link_into(cell, cost) != nullptr ? Direction::kLink : Direction::kUnreached;
}

GridLink FlowField::link_at(Cell cell) const {
  GridLink link = *search_.link_into(cell, cost_at(cell));
  if (search_.side() == kForward) std::swap(link.from, link.to);
  return link;
}

void FlowField::write(std::span<double> distances, std::span<uint8_t> steps) const {
  const GridView& grid = search_.grid();
  std::ranges::fill(distances, kInfinity);
  std::ranges::fill(steps, static_cast<uint8_t>(Direction::kUnreached));
  BlockKernel kernel;
  std::array<uint32_t, kBlockCells> ways;
  for (const BlockId block : search_.touched()) {
    if (!search_.has_visited(block)) continue;
    const BlockField& field = search_.kept_field_of(block);
    const Rectangle cells = search_.layout().cells(block);
    const bool has_ways = !steps.empty() && !field.is_wide;
    if (has_ways) {
      kernel.load(grid, search_.pricing(), cells, search_.side());
      kernel.find_steps(field, ways);
    }
    search_.layout().home_cells(block).for_each([&](Cell cell) {
      const size_t index = BlockField::index(cells, cell);
      const Cost cost = field.at(index);
      if (cost > limit_) return;
      if (!distances.empty()) distances[grid.cell_number(cell)] = to_length(cost);
      if (steps.empty()) return;
      const bool found = has_ways && ways[index] < kDirectionSteps.size();
      steps[grid.cell_number(cell)] =
          found ? static_cast<uint8_t>(ways[index]) : static_cast<uint8_t>(step_at(cell));
    });
  }
}

}  // namespace pf::rt
