#include "runtime/grid/world/linked_islands.hpp"

#include "runtime/base/disjoint_sets.hpp"

namespace pf::rt {

bool LinkedIslands::create(const pf_allocator& allocator, const GridView& grid,
                           const RegionTree& regions) {
  grid_ = &grid;
  regions_ = &regions;
  const size_t links = most_links(grid);
  if (!ends_.allocate(allocator, links) || !pairs_.allocate(allocator, links) ||
      !islands_.allocate(allocator, 2 * links) || !both_ways_.allocate(allocator, 2 * links) ||
      !any_way_.allocate(allocator, 2 * links)) {
    return false;
  }
  for (uint32_t slot = 0; slot < grid.links.size(); ++slot) update(slot);
  settle();
  return true;
}

LinkedIslands::Pair* LinkedIslands::find(const Ends& ends) {
  Pair* found = std::ranges::lower_bound(pairs_, ends, {}, &Pair::ends);
  return found != pairs_.end() && found->ends == ends ? found : nullptr;
}

void LinkedIslands::update(uint32_t slot) {
  Ends now{};
  if (slot < grid_->links.size() && is_usable(*grid_, grid_->links[slot]))
    now = {regions_->island(grid_->links[slot].from), regions_->island(grid_->links[slot].to)};
  while (ends_.size() <= slot) ends_.push({});
  const Ends before = std::exchange(ends_[slot], now);
  if (pairs_changed_ || before == now) return;
  if (before[0] != before[1]) pairs_changed_ = --find(before)->link_count == 0;
  if (now[0] == now[1]) return;
  if (Pair* pair = find(now)) {
    ++pair->link_count;
  } else {
    pairs_changed_ = true;
  }
}

void LinkedIslands::update(const Rectangle& cells) {
  if (grid_->links.empty()) return;
  for (const Side side : {kForward, kBackward}) {
    grid_->link_index->for_each_near(cells, side, [&](uint32_t slot) {
      if (cells.contains(end_of(grid_->links[slot], side))) update(slot);
    });
  }
}

void LinkedIslands::list_pairs() {
  pairs_.clear();
  for (const Ends& ends : ends_) {
    if (ends[0] != ends[1]) pairs_.push({ends, 1});
  }
  std::ranges::sort(pairs_, {}, &Pair::ends);
  size_t kept = 0;
  for (const Pair& pair : pairs_) {
    if (kept > 0 && pairs_[kept - 1].ends == pair.ends) {
      ++pairs_[kept - 1].link_count;
    } else {
      pairs_[kept++] = pair;
    }
  }
  pairs_.resize(kept);
}

uint32_t LinkedIslands::position_of(uint64_t island) const {
  const uint64_t* found = std::ranges::lower_bound(islands_, island);
  if (found != islands_.end() && *found != island) found = islands_.end();
  return static_cast<uint32_t>(found - islands_.begin());
}

void LinkedIslands::settle() {
  if (!std::exchange(pairs_changed_, false)) return;
  list_pairs();
  islands_.clear();
  for (const Pair& pair : pairs_) {
    for (const uint64_t island : pair.ends) islands_.push(island);
  }
  std::ranges::sort(islands_);
  islands_.resize(islands_.size() - std::ranges::unique(islands_).size());
  both_ways_.resize(islands_.size());
  any_way_.resize(islands_.size());
  DisjointSets both_ways(both_ways_);
  DisjointSets any_way(any_way_);

  for (const Pair& pair : pairs_) {
    const uint32_t from = position_of(pair.ends[0]);
    const uint32_t to = position_of(pair.ends[1]);
    any_way.join(from, to);
    if (find({pair.ends[1], pair.ends[0]}) != nullptr) both_ways.join(from, to);
  }
  for (uint32_t position = 0; position < islands_.size(); ++position) {
    both_ways_[position] = both_ways.find(position);
    any_way_[position] = any_way.find(position);
  }
}

Reach LinkedIslands::between(uint64_t from_island, uint64_t to_island) const {
  if (from_island == to_island) return Reach::kYes;
  const uint32_t from = position_of(from_island);
  const uint32_t to = position_of(to_island);
  if (std::max(from, to) == islands_.size() || any_way_[from] != any_way_[to]) return Reach::kNo;
  return both_ways_[from] == both_ways_[to] ? Reach::kYes : Reach::kMaybe;
}

}  // namespace pf::rt
