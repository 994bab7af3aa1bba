#include "runtime/grid/blocks/block_repair.hpp"

namespace pf::rt {

// Taking the cheapest first seldom raises a block twice.
void BlockRepair::wait(const BlockSearch& search, BlockId block, Cost least) {
  if (search.has_visited(block) && !waiting_.holds(block)) waiting_.push_or_lower(block, least);
}

void BlockRepair::touch(BlockSearch& search, const Rectangle& cells) {
  const BlockLayout& layout = search.layout();
  layout.holders(cells).for_each([&](Cell place) {
    const BlockId block = layout.at(place.x, place.y);
    wait(search, block, 0);
    search.links().for_each_arriving(block, search.side(), [&](uint32_t link) {
      const GridLink& ends = search.grid().links[link];
      // A new link may have taken the slot of one that had a cost.
      if (cells.contains(end_of(ends, opposite(search.side())))) search.arrivals_[link] = kNoCost;
      wait(search, layout.home(end_of(ends, search.side())), 0);
    });
  });
}

// A corner cell lies on two of a block's lines. If the block's cost stood on one of them alone, it
// could go round the four blocks at that corner, come back by the other, and seem to be theirs.
void BlockRepair::guard_corners(BlockSearch& search, BlockId block, std::array<Line, 4>& lines) {
  for (size_t side = 0; side < lines.size(); ++side) {
    const size_t at_other = side < 2 ? kBlockSide - 1 : 0;
    for (const size_t other : {(side + 1) % 4, (side + 3) % 4}) {
      const size_t at = other < 2 ? kBlockSide - 1 : 0;
      if ((lines[side].own >> at & 1) == 0 || lines[other].costs == nullptr) continue;
      const Cost cost = (*lines[side].costs)[at];
      if (cost >= (*lines[other].costs)[at_other]) continue;
      (*lines[other].costs)[at_other] = cost;
      search.claim_costs(block, lines[other].beyond, other, 1U << at_other);
      search.queue(lines[other].beyond, cost);
    }
  }
}

BlockRepair::Line BlockRepair::line_of(BlockSearch& search, BlockId block, const Rectangle& cells,
                                       size_t side) {
  const BlockId beyond = search.layout().beyond(block, cells, kBorders[side]);
  if (beyond == kNoBlock) return {};
  const BlockSearch::Block& first = search.blocks_[std::min(block, beyond)];
  if (first.lines[side % 2] == 0) return {};
  const uint32_t by_first = first.lowered_by_self[side % 2];
  return {&search.lines_[first.lines[side % 2]], beyond, block < beyond ? by_first : ~by_first};
}

void BlockRepair::raise_next(BlockSearch& search) {
  const BlockId block = waiting_.pop().node;
  const Rectangle cells = search.layout().cells(block);
  BlockKernel::Inputs inputs = search.inputs_of(block, cells);
  std::array<Line, 4> lines;
  std::array<BorderCosts, 4> theirs;
  for (size_t side = 0; side < lines.size(); ++side) {
    lines[side] = line_of(search, block, cells, side);
    for (size_t at = 0; at < kBlockSide; ++at)
      theirs[side][at] = (lines[side].own >> at & 1) != 0 ? kNoCost : (*inputs.borders[side])[at];
    inputs.borders[side] = &theirs[side];
  }

  BlockField& field = search.claim_field(block);
  BlockKernel::Outputs outputs;
  search.load(cells);
  search.kernel_.settle(inputs, field, &outputs);
  search.queue(block, field.base);

  for (size_t side = 0; side < lines.size(); ++side) {
    const auto& [costs, beyond, own] = lines[side];
    for (size_t at = 0; at < kBlockSide && own != 0; ++at) {
      if (outputs.borders[side][at] > (*costs)[at])
        wait(search, beyond, std::exchange((*costs)[at], kNoCost));
    }
  }
  guard_corners(search, block, lines);
  search.links().for_each_leaving(block, search.side(), [&](uint32_t link) {
    Cost& arrival = search.arrivals_[link];
    if (search.cost_across(link, cells, field) <= arrival) return;
    const Cell end = end_of(search.grid().links[link], opposite(search.side()));
    wait(search, search.layout().home(end), std::exchange(arrival, kNoCost));
  });
}

}  // namespace pf::rt
