#include "runtime/grid/blocks/block_targets.hpp"

#include "runtime/grid/blocks/block_astar.hpp"

namespace pf::rt {

bool BlockTargets::create(const GridContext& map, std::span<const pf_cell> points) {
  const pf_allocator& allocator = map.options().allocator;
  const BlockLayout layout(map.grid().width(), map.grid().height());
  if (!targets_.allocate(allocator, points.size()) ||
      !first_.allocate(allocator, layout.count(), kEnd)) {
    return false;
  }
  for (uint32_t index = 0; index < points.size(); ++index) {
    Target& target = targets_[index];
    if (map.locate(points[index], target.cell) != PF_OUT_OF_BOUNDS)
      target.next = std::exchange(first_[layout.home(target.cell)], index);
  }
  return true;
}

template <class Offer, class Limit>
pf_status BlockTargets::flood(BlockSearch& blocks, Cell start, Offer offer, Limit limit) const {
  blocks.begin(kForward);
  blocks.seed(start);
  Cost until = limit();
  const pf_status status = advance_until(blocks, until, kWholeSearch, [&](BlockId block) {
    if (blocks.overflowed() || first_[block] == kEnd) return;
    const BlockField& field = blocks.field_of(block);
    const Rectangle cells = blocks.layout().cells(block);
    for (uint32_t index = first_[block]; index != kEnd; index = targets_[index].next) {
      const Cost cost = field.at(BlockField::index(cells, targets_[index].cell));
      if (cost != kNoCost) offer(index, cost);
    }
    until = limit();
  });
  return status == PF_OUT_OF_NODES ? status : PF_OK;
}

pf_status BlockTargets::search(GridContext& map, Cell start, NearestTarget& nearest) const {
  return flood(
      map.blocks, start, [&](uint32_t target, Cost cost) { nearest.offer(target, cost); },
      [&] { return targets_.empty() ? 0 : std::min(nearest.cost + 1, kNoCost); });
}

pf_status BlockTargets::search(GridContext& map, Cell start, CostRow& row) const {
  auto unseen = std::ranges::count_if(targets_, [&](const Target& target) {
    return map.grid().contains(target.cell) && map.grid().open.test(target.cell) &&
           map.reach(start, target.cell) != Reach::kNo;
  });
  Cost dearest = 0;
  const auto offer = [&](uint32_t target, Cost cost) {
    if (row.at(target) == kNoCost) {
      --unseen;
      dearest = std::max(dearest, cost);
    }
    row.offer(target, cost);
  };
  return flood(map.blocks, start, offer, [&] { return unseen == 0 ? dearest : kNoCost; });
}

}  // namespace pf::rt
