#include "runtime/grid/islands.hpp"

#include <optional>

#include "runtime/base/disjoint_sets.hpp"
#include "runtime/grid/links.hpp"
#include "runtime/grid/rectangle.hpp"

namespace pf::rt {
namespace {

// Without masks no step cuts a corner, so straight neighbours decide what is joined.
template <class Join>
void join_touching_runs(const BitGrid& open, Join join) {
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
}

template <class Join>
void join_along_steps(const GridView& grid, bool by_cell, Join join) {
  std::optional<Cell> first_open;
  const Rectangle map = Rectangle::of_size(grid.width(), grid.height());
  map.for_each([&](Cell cell) {
    if (!first_open && grid.open.test(cell)) first_open = cell;
    for_each_direction(grid.step_masks[grid.cell_number(cell)],
                       [&](Direction way) { join(cell, moved(cell, way)); });
  });
  if (!by_cell) return;
  // Nobody asks for the island of a blocked cell, and it must not count as one.
  map.for_each([&](Cell cell) {
    if (!grid.open.test(cell)) join(cell, first_open.value_or(Cell{}));
  });
}

}  // namespace

bool IslandStorage::count_runs(const pf_allocator& allocator, const BitGrid& open) {
  if (!runs_before_.allocate(allocator, BitGrid::word_count(open.width, open.height))) return false;
  run_count_ = 0;
  for (size_t word = 0; word < runs_before_.size(); ++word) {
    runs_before_[word] = run_count_;
    run_count_ += static_cast<uint32_t>(std::popcount(GridIslands::run_starts(open.words[word])));
  }
  return true;
}

bool IslandStorage::create(const pf_allocator& allocator, const GridView& grid) {
  const BitGrid& open = grid.open.rows;
  const bool by_cell = !grid.runs_are_joined();
  run_count_ = static_cast<uint32_t>(grid.cell_count());
  if ((!by_cell && !count_runs(allocator, open)) ||
      !islands_.allocate(allocator, run_count_ + kColumnPadding / sizeof(uint32_t), 0)) {
    return false;
  }
  view_ = {{runs_before_.data(), runs_before_.size()},
           {reinterpret_cast<const uint8_t*>(islands_.data()), sizeof(uint32_t), UINT32_MAX},
           by_cell};

  DisjointSets sets({islands_.data(), run_count_});
  const auto join = [&](Cell a, Cell b) {
    sets.join(view_.run_at(open, a), view_.run_at(open, b));
  };
  if (grid.step_masks == nullptr) {
    join_touching_runs(open, join);
  } else {
    join_along_steps(grid, by_cell, join);
  }
  for (const GridLink& link : grid.links) {
    if (is_usable(grid, link)) join(link.from, link.to);
  }
  island_count_ = sets.number_sets({islands_.data(), run_count_});
  if (island_count_ <= 1) view_ = {};
  return true;
}

}  // namespace pf::rt
