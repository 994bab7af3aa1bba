#include "runtime/grid/blocks/block_search.hpp"

namespace pf::rt {
namespace {

constexpr BorderCosts kUnreachedBorder = [] {
  BorderCosts costs{};
  costs.fill(kNoCost);
  return costs;
}();

}  // namespace

bool BlockSearch::allocate(const pf_allocator& allocator, const GridView& grid,
                           const BlockLayout& layout, Capacity capacity) {
  const size_t count = layout.count();
  const size_t field_count = std::min(capacity.fields, count);
  if (!blocks_.allocate(allocator, count, {}) || !seed_rows_.allocate(allocator, count) ||
      !arrivals_.allocate(allocator, most_links(grid), kNoCost) ||
      !seeds_.allocate(allocator, kBlockCells + most_links(grid)) ||
      !touched_.allocate(allocator, count) ||
      !lines_.allocate(allocator, std::min(capacity.lines, 2 * count) + 1) ||
      !fields_.allocate(allocator, field_count) ||
      !field_owners_.allocate(allocator, field_count) || !open_.allocate(allocator, count)) {
    return false;
  }
  lines_.push(kUnreachedBorder);
  grid_ = &grid;
  links_ = BlockLinks(grid, layout);
  layout_ = layout;
  return true;
}

void BlockSearch::clear() {
  static constexpr Block kUntouched{};
  for (const BlockId block : touched_) {
    blocks_[block] = kUntouched;
    links_.for_each_arriving(block, side_, [&](uint32_t link) { arrivals_[link] = kNoCost; });
  }
  // A link that has gone is in no block's list.
  if (links_.take_change()) std::ranges::fill(arrivals_, kNoCost);
  touched_.clear();
  lines_.resize(1);
  open_.clear();
  next_field_ = 0;
  overflowed_ = false;
}

void BlockSearch::begin(Side side, const BlockHeuristic& heuristic) {
  clear();
  side_ = side;
  heuristic_ = heuristic;
  expanded_ = generated_ = 0;
}

void BlockSearch::restart() {
  const auto unseeded =
      std::ranges::partition(touched_, [&](BlockId block) { return blocks_[block].seeded != 0; });
  const std::span<const BlockId> seeded(touched_.begin(), unseeded.begin());
  begin(side_);
  // Each block is listed again in the place that it had.
  for (const BlockId block : seeded) {
    touch(block).seeded = 1;
    queue(block, 0);
  }
}

bool BlockSearch::has_touched(const Rectangle& cells) const {
  bool touched = false;
  layout_.holders(cells).for_each(
      [&](Cell place) { touched |= blocks_[layout_.at(place.x, place.y)].touched != 0; });
  return touched;
}

BlockSearch::Block& BlockSearch::touch(BlockId block) {
  if (std::exchange(blocks_[block].touched, 1) == 0) touched_.push(block);
  return blocks_[block];
}

void BlockSearch::queue(BlockId block, Cost key) {
  Block& state = touch(block);
  if (key >= state.key) return;
  state.key = key;
  open_.push_or_lower(block, key);
  ++generated_;
}

void BlockSearch::seed(Cell cell, BlockId block) {
  const Rectangle cells = layout_.cells(block);
  if (std::exchange(touch(block).seeded, 1) == 0) seed_rows_[block] = {};
  seed_rows_[block][cell.y - cells.top] |= static_cast<uint16_t>(1U << (cell.x - cells.left));
  queue(block, heuristic_.key(cell, 0));
}

BlockKernel::Inputs BlockSearch::inputs_of(BlockId block, const Rectangle& cells) {
  seeds_.clear();
  for (int32_t y = 0; blocks_[block].seeded != 0 && y < kBlockSide; ++y) {
    for (uint32_t bits = seed_rows_[block][y]; bits != 0; bits &= bits - 1) {
      const Cell cell{cells.left + std::countr_zero(bits), cells.top + y};
      if (pricing_.is_open(*grid_, cell)) seeds_.push({BlockField::index(cells, cell), 0});
    }
  }
  links_.for_each_arriving(block, side_, [&](uint32_t link) {
    const Cell end = end_of(grid_->links[link], opposite(side_));
    if (arrivals_[link] != kNoCost) seeds_.push({BlockField::index(cells, end), arrivals_[link]});
  });
  const std::array<uint32_t, 2>& own = blocks_[block].lines;
  const uint32_t west = cells.left > 0 ? blocks_[block - 1].lines[0] : 0;
  const uint32_t north = cells.top > 0 ? blocks_[block - layout_.columns()].lines[1] : 0;
  return {{&lines_[own[0]], &lines_[own[1]], &lines_[west], &lines_[north]}, seeds_};
}

BlockField& BlockSearch::claim_field(BlockId block) {
  uint32_t& field = touch(block).field;
  if (!holds_field(block)) {
    if (next_field_ == fields_.size()) next_field_ = 0;
    field = next_field_++;
    field_owners_[field] = block;
  }
  return fields_[field];
}

Cost BlockSearch::cost_across(uint32_t index, const Rectangle& cells,
                              const BlockField& field) const {
  const GridLink& link = grid_->links[index];
  const Cost cost = field.at(BlockField::index(cells, end_of(link, side_)));
  const bool usable = cost != kNoCost && is_usable(*grid_, link) &&
                      !pricing_.layer.closes(link.from) && !pricing_.layer.closes(link.to);
  return usable ? cost + link.cost * pricing_.scale(*grid_) : kNoCost;
}

void BlockSearch::take_links(BlockId block, const Rectangle& cells, const BlockField& field) {
  links_.for_each_leaving(block, side_, [&](uint32_t index) {
    const Cost cost = cost_across(index, cells, field);
    if (cost >= arrivals_[index]) return;
    arrivals_[index] = cost;
    const Cell end = end_of(grid_->links[index], opposite(side_));
    queue(layout_.home(end), heuristic_.key(end, cost));
  });
}

void BlockSearch::visit(BlockId block) {
  ++expanded_;
  blocks_[block].key = kNoCost;
  const Rectangle cells = layout_.cells(block);
  BlockKernel::Inputs inputs = inputs_of(block, cells);
  inputs.resumes = holds_field(block);
  BlockField& field = claim_field(block);
  BlockKernel::Outputs outputs;
  outputs.bound = heuristic_.ground();
  load(cells);
  kernel_.settle(inputs, field, &outputs);

  for (const Direction border : kBorders) {
    const BorderCosts& costs = outputs.borders[static_cast<size_t>(border)];
    const Cost key = outputs.keys[static_cast<size_t>(border)];
    if (key == kNoCost) continue;
    const BlockId beyond = layout_.beyond(block, cells, border);
    if (beyond == kNoBlock) continue;
    uint32_t& line = blocks_[std::min(block, beyond)].lines[static_cast<size_t>(border) % 2];
    if (line == 0) {
      overflowed_ |= lines_.full();
      if (overflowed_) return;
      line = static_cast<uint32_t>(lines_.size());
      lines_.resize(line + 1);
    }
    const BorderCosts& before = *inputs.borders[static_cast<size_t>(border)];
    queue(beyond, heuristic_.key_of_border(key, cells, border, before, costs));
    lines_[line] = costs;
    claim_costs(block, beyond, static_cast<size_t>(border),
                outputs.lowered[static_cast<size_t>(border)]);
  }
  take_links(block, cells, field);
}

BlockId BlockSearch::visit_best() {
  const BlockId block = open_.pop().node;
  visit(block);
  return block;
}

// The block stays in the queue, so a search uses either this or `visit_best`.
void BlockSearch::settle(BlockId block) {
  while (blocks_[block].key != kNoCost && !overflowed_) visit(block);
}

const BlockField& BlockSearch::settle_alone(BlockId block, Side side, Cell cell,
                                            bool block_is_loaded) {
  begin(side);
  const Rectangle cells = layout_.cells(block);
  if (!block_is_loaded) load(cells);
  BlockField& field = claim_field(block);
  do {
    blocks_[block].key = kNoCost;
    BlockKernel::Inputs inputs = inputs_of(block, cells);
    seeds_.push({BlockField::index(cells, cell), 0});
    inputs.seeds = seeds_;
    kernel_.settle(inputs, field);
    take_links(block, cells, field);
  } while (blocks_[block].key != kNoCost);
  return field;
}

const BlockField& BlockSearch::field_of(BlockId block) {
  if (holds_field(block)) return kept_field_of(block);
  const Rectangle cells = layout_.cells(block);
  BlockField& field = claim_field(block);
  load(cells);
  kernel_.settle(inputs_of(block, cells), field);
  return field;
}

Cost BlockSearch::cost_at(Cell cell) {
  Cost least = kNoCost;
  layout_.holders(cell).for_each([&](Cell place) {
    const BlockId block = layout_.at(place.x, place.y);
    if (has_visited(block))
      least = std::min(least, field_of(block).at(BlockField::index(layout_.cells(block), cell)));
  });
  return least;
}

const GridLink* BlockSearch::link_into(Cell cell, Cost cost) const {
  const GridLink* found = nullptr;
  links_.for_each_arriving(layout_.home(cell), side_, [&](uint32_t index) {
    const GridLink& link = grid_->links[index];
    if (found == nullptr && arrivals_[index] <= cost &&
        same_cell(end_of(link, opposite(side_)), cell))
      found = &link;
  });
  return found;
}

}  // namespace pf::rt
