#include "runtime/grid/blocks/block_targets.hpp"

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

template <class Offer, class Done>
pf_status BlockTargets::flood(BlockSearch& blocks, Cell start, Offer offer, Done done) const {
  blocks.begin(kForward);
  blocks.seed(start);
  while (blocks.least_key() != kNoCost && !done(blocks.least_key())) {
    const BlockId block = blocks.visit_best();
    if (blocks.overflowed()) return PF_OUT_OF_NODES;
    if (first_[block] == kEnd) continue;
    const BlockField& field = blocks.field_of(block);
    const Rectangle cells = blocks.layout().cells(block);
    for (uint32_t index = first_[block]; index != kEnd; index = targets_[index].next) {
      const Cost cost = field.at(BlockField::index(cells, targets_[index].cell));
      if (cost != kNoCost) offer(index, cost);
    }
  }
  return PF_OK;
}

pf_status BlockTargets::search(GridContext& map, Cell start, NearestTarget& nearest) const {
  return flood(
      map.blocks, start, [&](uint32_t target, Cost cost) { nearest.offer(target, cost); },
      [&](Cost key) { return key > nearest.cost || targets_.empty(); });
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
  return flood(map.blocks, start, offer, [&](Cost key) { return unseen == 0 && key >= dearest; });
}

}  // namespace pf::rt
