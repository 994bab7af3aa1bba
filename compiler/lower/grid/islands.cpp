#include "compiler/lower/grid/islands.hpp"

#include "compiler/base/disjoint_sets.hpp"
#include "compiler/lower/grid/links.hpp"
#include "runtime/grid/islands.hpp"

namespace pf::compiler {

// No step cuts a corner, so straight neighbours decide what is joined.
RunIslands find_islands(const rt::GridView& grid) {
  const rt::BitGrid& open = grid.open.rows;
  RunIslands result;
  uint32_t runs = 0;
  for (size_t word = 0; word < rt::BitGrid::word_count(open.width, open.height); ++word) {
    result.runs_before.push_back(runs);
    runs += std::popcount(rt::GridIslands::run_starts(open.words[word]));
  }

  const rt::GridIslands index{result.runs_before};
  DisjointSets sets(runs);
  const auto join = [&](rt::Cell a, rt::Cell b) {
    sets.join(index.run_at(open, a), index.run_at(open, b));
  };
  for (int32_t y = 0; y < open.height; ++y) {
    for (int32_t left = 0; left < open.width; left += 64) {
      if (open.test({left - 1, y}) && open.test({left, y})) join({left - 1, y}, {left, y});
      const uint64_t shared =
          open.words[open.index({left, y}) / 64] & open.words[open.index({left, y - 1}) / 64];
      for (uint64_t starts = rt::GridIslands::run_starts(shared); starts != 0;
           starts &= starts - 1) {
        const int32_t x = left + std::countr_zero(starts);
        join({x, y - 1}, {x, y});
      }
    }
  }
  for (const rt::GridLink& link : usable_links(grid)) join(link.from, link.to);

  DisjointSets::Numbering islands = sets.numbered();
  result.island_of_run = std::move(islands.set_of);
  result.count = islands.count;
  return result;
}

}  // namespace pf::compiler
