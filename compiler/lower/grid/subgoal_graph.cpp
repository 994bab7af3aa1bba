#include "compiler/lower/grid/subgoal_graph.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "compiler/base/node_heap.hpp"
#include "compiler/lower/grid/bends.hpp"
#include "compiler/lower/grid/links.hpp"
#include "runtime/grid/sight.hpp"

namespace pf::compiler {
namespace {

// A mask of the 64 cells from `first` rightwards, with a bit for each that a path of this slope can
// bend around.
uint64_t corners(const rt::BitGrid& open, rt::Cell first, int32_t slope) {
  const auto shifted = [&](int32_t dx, int32_t dy) {
    const uint64_t* word = open.words + open.index({first.x, first.y + dy}) / 64;
    return dx == 0  ? word[0]
           : dx > 0 ? word[0] >> 1 | word[1] << 63
                    : word[0] << 1 | word[-1] >> 63;
  };
  uint64_t found = 0;
  for (const int32_t dx : {-1, 1})
    found |= ~shifted(dx, -dx * slope) & shifted(dx, 0) & shifted(0, -dx * slope);
  return found;
}

uint64_t terrain_edges(const rt::GridView& grid, rt::Cell first, uint64_t open) {
  uint64_t found = 0;
  for (; open != 0; open &= open - 1) {
    const rt::Cell cell{first.x + std::countr_zero(open), first.y};
    for (int32_t around = 0; around < 9; ++around) {
      const rt::Terrain other = grid.terrain_at({cell.x + around % 3 - 1, cell.y + around / 3 - 1});
      if (other != rt::kBlocked && other != grid.terrain_at(cell)) found |= open & (0 - open);
    }
  }
  return found;
}

uint64_t bends(const rt::GridView& grid, rt::Cell first, uint64_t open) {
  uint64_t found = 0;
  for (; open != 0; open &= open - 1) {
    if (may_bend_at(grid, {first.x + std::countr_zero(open), first.y})) found |= open & (0 - open);
  }
  return found;
}

}  // namespace

rt::CellSet SubgoalStorage::FreeCells::find(const rt::GridView& grid, int32_t slope) {
  const rt::BitGrid& open = grid.open.rows;
  rows.resize(rt::BitGrid::word_count(grid.width(), grid.height()));
  columns.resize(rt::BitGrid::word_count(grid.height(), grid.width()));
  tbb::parallel_for(0, grid.height(), [&](int32_t y) {
    for (rt::Cell first{0, y}; first.x < grid.width(); first.x += 64) {
      const size_t word = open.index(first) / 64;
      if (grid.step_masks != nullptr) {
        rows[word] = open.words[word] & ~bends(grid, first, open.words[word]);
        continue;
      }
      rows[word] = open.words[word] & ~corners(open, first, slope);
      if (grid.terrain != nullptr) rows[word] &= ~terrain_edges(grid, first, rows[word]);
    }
  });
  for (const rt::GridLink& link : usable_links(grid)) {
    for (const rt::Cell end : {link.from, link.to})
      rt::assign_bit(rows.data(), open.index(end), false);
  }
  const rt::CellSet cells{{rows.data(), grid.width(), grid.height()},
                          {columns.data(), grid.height(), grid.width()}};
  rt::transpose_bits(cells.rows, columns.data());
  return cells;
}

rt::SubgoalHints SubgoalStorage::FreeCells::hint(const rt::GridView& grid,
                                                 const std::vector<rt::Cell>& subgoals) {
  const rt::BitGrid free(rows.data(), grid.width(), grid.height());
  const int shift = rt::SubgoalHints::shift(grid);
  row_hints.resize(grid.height());
  column_hints.resize(grid.width());
  for (const rt::Cell cell : subgoals) {
    if (free.test(cell)) continue;
    row_hints[cell.y] |= uint64_t{1} << (cell.x >> shift);
    column_hints[cell.x] |= uint64_t{1} << (cell.y >> shift);
  }
  return {row_hints, column_hints};
}

SubgoalStorage::SubgoalStorage(const rt::GridView& grid)
    : view_{falling_.find(grid, 1), rising_.find(grid, -1)} {
  const rt::BitGrid& open = grid.open.rows;
  for (size_t word = 0; word < falling_.rows.size(); ++word) {
    vertices_before_.push_back(static_cast<uint32_t>(cells_.size()));
    for (uint64_t bits = view_.subgoals_in(grid, word); bits != 0; bits &= bits - 1) {
      const size_t bit = word * 64 + std::countr_zero(bits) - open.index({0, 0});
      cells_.push_back(
          {static_cast<int32_t>(bit % open.pitch), static_cast<int32_t>(bit / open.pitch)});
    }
  }
  view_.vertices_before = vertices_before_;
  view_.cells = cells_;
  view_.falling_hints = falling_.hint(grid, cells_);
  view_.rising_hints = rising_.hint(grid, cells_);
}

GridConnector::GridConnector(const rt::GridView& grid, const rt::Subgoals& subgoals) {
  require_memory(allocate({}, grid, subgoals));
}

Graph build_subgoal_graph(const rt::GridView& grid, const rt::Subgoals& subgoals) {
  std::vector<std::vector<Arc>> arcs(subgoals.cells.size());
  tbb::enumerable_thread_specific<GridConnector> connectors(
      [&] { return GridConnector(grid, subgoals); });
  tbb::parallel_for(size_t{0}, arcs.size(), [&](size_t vertex) {
    const std::span<const Anchor> neighbours =
        connectors.local().neighbours(subgoals.cells[vertex]);
    arcs[vertex].reserve(neighbours.size());
    for (const Anchor& neighbour : neighbours)
      arcs[vertex].push_back({neighbour.vertex, neighbour.cost});
  });
  for (const rt::GridLink& link : usable_links(grid)) {
    arcs[subgoals.vertex_at(grid, link.from)].push_back(
        {subgoals.vertex_at(grid, link.to), link.cost});
  }
  return Graph(Lists<Arc>::joined(arcs));
}

IsStraight straightness_on(const rt::GridView& grid, const rt::Subgoals& subgoals) {
  if (grid.terrain != nullptr || grid.has_one_way_steps) return {};
  return [&](Vertex a, Vertex b, Cost cost) {
    return cost == rt::open_length(grid.moves, subgoals.cells[a], subgoals.cells[b]) &&
           sees(grid, subgoals.cells[a], subgoals.cells[b]);
  };
}

}  // namespace pf::compiler
