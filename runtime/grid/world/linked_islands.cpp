#include "runtime/grid/world/linked_islands.hpp"

#include "runtime/base/disjoint_sets.hpp"
#include "runtime/grid/links.hpp"

namespace pf::rt {

bool LinkedIslands::allocate(const pf_allocator& allocator, size_t link_count) {
  return islands_.allocate(allocator, 2 * link_count) &&
         both_ways_.allocate(allocator, 2 * link_count) &&
         any_way_.allocate(allocator, 2 * link_count);
}

uint32_t LinkedIslands::position_of(uint64_t island) const {
  const uint64_t* found = std::ranges::lower_bound(islands_, island);
  if (found != islands_.end() && *found != island) found = islands_.end();
  return static_cast<uint32_t>(found - islands_.begin());
}

void LinkedIslands::update(const GridView& grid, const RegionTree& regions) {
  islands_.clear();
  for (const GridLink& link : grid.links) {
    if (!is_usable(grid, link)) continue;
    islands_.push(regions.island(link.from));
    islands_.push(regions.island(link.to));
  }
  std::ranges::sort(islands_);
  islands_.resize(islands_.size() - std::ranges::unique(islands_).size());
  both_ways_.resize(islands_.size());
  any_way_.resize(islands_.size());
  DisjointSets both_ways(both_ways_);
  DisjointSets any_way(any_way_);

  for (const GridLink& link : grid.links) {
    if (!is_usable(grid, link)) continue;
    const uint32_t from = position_of(regions.island(link.from));
    const uint32_t to = position_of(regions.island(link.to));
    any_way.join(from, to);
    if (cheapest_link(grid, link.to, link.from) != nullptr) both_ways.join(from, to);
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
