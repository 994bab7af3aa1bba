#include "runtime/grid/islands.hpp"

#include "runtime/base/disjoint_sets.hpp"
#include "runtime/grid/links.hpp"

namespace pf::rt {

// No step cuts a corner, so straight neighbours decide what is joined.
bool IslandStorage::create(const pf_allocator& allocator, const GridView& grid) {
  const BitGrid& open = grid.open.rows;
  if (!runs_before_.allocate(allocator, BitGrid::word_count(open.width, open.height))) return false;
  uint32_t runs = 0;
  for (size_t word = 0; word < runs_before_.size(); ++word) {
    runs_before_[word] = runs;
    runs += static_cast<uint32_t>(std::popcount(GridIslands::run_starts(open.words[word])));
  }
  if (!islands_.allocate(allocator, runs + kColumnPadding / sizeof(uint32_t), 0)) return false;
  view_ = {{runs_before_.data(), runs_before_.size()},
           {reinterpret_cast<const uint8_t*>(islands_.data()), sizeof(uint32_t), UINT32_MAX}};

  DisjointSets sets({islands_.data(), runs});
  const auto join = [&](Cell a, Cell b) {
    sets.join(view_.run_at(open, a), view_.run_at(open, b));
  };
  for (int32_t y = 0; y < open.height; ++y) {
    for (int32_t left = 0; left < open.width; left += 64) {
      if (open.test({left - 1, y}) && open.test({left, y})) join({left - 1, y}, {left, y});
      const uint64_t shared =
          open.words[open.index({left, y}) / 64] & open.words[open.index({left, y - 1}) / 64];
      for (uint64_t starts = GridIslands::run_starts(shared); starts != 0; starts &= starts - 1) {
        const int32_t x = left + std::countr_zero(starts);
        join({x, y - 1}, {x, y});
      }
    }
  }
  for (const GridLink& link : grid.links) {
    if (is_usable(grid, link)) join(link.from, link.to);
  }
  island_count_ = sets.number_sets({islands_.data(), runs});
  if (island_count_ <= 1) view_ = {};
  return true;
}

}  // namespace pf::rt
