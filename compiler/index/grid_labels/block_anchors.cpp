#include "compiler/index/grid_labels/block_anchors.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "compiler/base/node_heap.hpp"

namespace pf::compiler {
namespace {

using rt::kRegionSide;

struct SeenBlock {
  uint32_t block;
  uint64_t cells;
};

// Collects what one subgoal sees, by block.
class Viewer {
 public:
  explicit Viewer(const rt::GridView& grid) : grid_(grid), blocks_(grid), cells_(blocks_.count()) {
    require_memory(sweep_.allocate({}, grid.width()));
  }

  std::vector<SeenBlock> look_from(rt::Cell subgoal, rt::Quadrants tangents) {
    mark(subgoal.y, subgoal.x, subgoal.x);
    sweep_.run(grid_.open.rows, subgoal, tangents,
               [&](int32_t y, int32_t first, int32_t last) { mark(y, first, last); });
    std::ranges::sort(touched_);
    std::vector<SeenBlock> seen;
    seen.reserve(touched_.size());
    for (const uint32_t block : touched_) seen.push_back({block, std::exchange(cells_[block], 0)});
    touched_.clear();
    return seen;
  }

 private:
  void mark(int32_t y, int32_t first, int32_t last) {
    const uint32_t shift = rt::LabelRegions::lane({0, y});
    const uint32_t last_block = blocks_.at({last, y});
    uint64_t row = 0xFF << (first % kRegionSide) & 0xFF;
    for (uint32_t block = blocks_.at({first, y}); block <= last_block; ++block, row = 0xFF) {
      if (block == last_block) row &= 0xFF >> (kRegionSide - 1 - last % kRegionSide);
      if (cells_[block] == 0) touched_.push_back(block);
      cells_[block] |= row << shift;
    }
  }

  const rt::GridView& grid_;
  rt::LabelRegions blocks_;
  rt::SightSweep sweep_;
  std::vector<uint64_t> cells_;
  std::vector<uint32_t> touched_;
};

}  // namespace

uint64_t open_cells_of(const rt::GridView& grid, uint32_t block) {
  const rt::Cell corner = rt::LabelRegions(grid).corner(block);
  uint64_t cells = 0;
  for (rt::Cell row = corner; row.y < std::min(corner.y + kRegionSide, grid.height()); ++row.y) {
    cells |= (grid.open.rows.bits_from(grid.open.rows.index(row)) & 0xFF)
             << rt::LabelRegions::lane(row);
  }
  return cells;
}

BlockAnchors gather_anchors(const rt::GridView& grid, GridConnector& connector, uint32_t block) {
  const rt::Cell corner = rt::LabelRegions(grid).corner(block);
  BlockAnchors found;
  for (uint64_t open = open_cells_of(grid, block); open != 0; open &= open - 1) {
    const int32_t lane = std::countr_zero(open);
    const rt::Cell cell{corner.x + lane % kRegionSide, corner.y + lane / kRegionSide};
    for (const Anchor& anchor : grid.terrain != nullptr
                                    ? connector.anchors(cell)
                                    : connector.tangents_in_sight(cell, rt::kAllQuadrants)) {
      found.push_back({anchor.vertex, uint64_t{1} << lane});
    }
  }
  std::ranges::sort(found, {}, &BlockAnchor::vertex);
  BlockAnchors merged;
  for (const BlockAnchor& anchor : found) {
    if (merged.empty() || merged.back().vertex != anchor.vertex) merged.push_back(anchor);
    merged.back().cells |= anchor.cells;
  }
  return merged;
}

std::vector<BlockAnchors> scatter_anchors(const rt::GridView& grid, const rt::Subgoals& subgoals,
                                          const Progress::Report& report) {
  Progress progress(report, "sweeping", subgoals.cells.size());
  std::vector<std::vector<SeenBlock>> seen(subgoals.cells.size());
  tbb::enumerable_thread_specific<Viewer> viewers([&] { return Viewer(grid); });
  tbb::parallel_for(size_t{0}, seen.size(), [&](size_t vertex) {
    seen[vertex] = viewers.local().look_from(subgoals.cells[vertex],
                                             subgoals.tangents(subgoals.cells[vertex]));
    progress.advance();
  });

  constexpr size_t kBands = 64;
  std::vector<BlockAnchors> anchors(rt::LabelRegions(grid).count());
  tbb::parallel_for(size_t{0}, kBands, [&](size_t band) {
    const size_t begin = anchors.size() * band / kBands;
    const size_t end = anchors.size() * (band + 1) / kBands;
    for (Vertex vertex = 0; vertex < seen.size(); ++vertex) {
      auto one = std::ranges::lower_bound(seen[vertex], begin, {}, &SeenBlock::block);
      for (; one != seen[vertex].end() && one->block < end; ++one)
        anchors[one->block].push_back({vertex, one->cells});
    }
  });
  return anchors;
}

}  // namespace pf::compiler
