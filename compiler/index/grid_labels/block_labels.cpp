#include "compiler/index/grid_labels/block_labels.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "compiler/base/random.hpp"
#include "compiler/index/grid_labels/block_merger.hpp"
#include "runtime/grid/sight.hpp"

namespace pf::compiler {
namespace {

constexpr size_t kSampledBlocks = 96;

bool fits_narrow_lanes(const rt::GridView& grid, const HubLabels& labels) {
  Cost furthest = 0;
  for (const std::vector<Tree>& trees : labels.trees) {
    for (const Tree& tree : trees) furthest = std::max(furthest, tree.back().cost);
  }
  const Cost factor =
      grid.terrain == nullptr
          ? 1
          : 2 * Cost{*std::max_element(grid.terrain, grid.terrain + grid.cell_count())};
  return furthest + factor * rt::open_length(grid.moves, {0, 0}, {grid.width(), grid.height()}) <
         UINT32_MAX / 4;
}

// Labels `blocks`, taking their anchors from `anchors` unless that is empty.
template <class Lane>
RegionLabels merge_in_lanes(const rt::GridView& grid, const rt::Subgoals& subgoals,
                            const HubLabels& labels, const std::vector<uint32_t>& blocks,
                            std::vector<BlockAnchors>& anchors, const Progress::Report& report) {
  RegionLabels result{.side_count = labels.side_count};
  for (size_t side = 0; side < labels.side_count; ++side)
    result.regions[side].resize(rt::LabelRegions(grid).count());
  std::vector<std::atomic<Cost>> reaches(labels.hubs.size());
  tbb::enumerable_thread_specific<BlockMerger<Lane>> mergers(
      [&] { return BlockMerger<Lane>(grid, subgoals, labels, reaches); });
  tbb::enumerable_thread_specific<GridConnector> connectors(
      [&] { return GridConnector(grid, subgoals); });

  Progress progress(report, "merging labels", blocks.size());
  tbb::parallel_for(size_t{0}, blocks.size(), [&](size_t index) {
    const uint32_t block = blocks[index];
    const BlockAnchors own = anchors.empty() ? gather_anchors(grid, connectors.local(), block)
                                             : std::move(anchors[block]);
    for (size_t side = 0; side < labels.side_count; ++side) {
      result.regions[side][block] = mergers.local().merge(static_cast<Side>(side), block, own);
    }
    progress.advance();
  });
  result.reaches.assign(reaches.begin(), reaches.end());
  return result;
}

RegionLabels merge_blocks(const rt::GridView& grid, const rt::Subgoals& subgoals,
                          const HubLabels& labels, const std::vector<uint32_t>& blocks,
                          std::vector<BlockAnchors>& anchors, const Progress::Report& report) {
  return (fits_narrow_lanes(grid, labels)
              ? merge_in_lanes<uint32_t>
              : merge_in_lanes<uint64_t>)(grid, subgoals, labels, blocks, anchors, report);
}

std::vector<uint32_t> open_blocks(const rt::GridView& grid) {
  std::vector<uint32_t> blocks;
  for (uint32_t block = 0; block < rt::LabelRegions(grid).count(); ++block) {
    if (open_cells_of(grid, block) != 0) blocks.push_back(block);
  }
  return blocks;
}

}  // namespace

RegionLabels label_blocks(const rt::GridView& grid, const rt::Subgoals& subgoals, HubLabels labels,
                          const Progress::Report& report) {
  std::vector<BlockAnchors> anchors;
  if (grid.terrain == nullptr) anchors = scatter_anchors(grid, subgoals, report);
  RegionLabels result = merge_blocks(grid, subgoals, labels, open_blocks(grid), anchors, report);
  result.trees = std::move(labels.trees);
  if (grid.terrain != nullptr) return result;

  straighten_trees(result, [&](Vertex a, Vertex b, Cost cost) {
    return cost == rt::open_length(grid.moves, subgoals.cells[a], subgoals.cells[b]) &&
           rt::in_sight(grid.open, subgoals.cells[a], subgoals.cells[b]);
  });
  return result;
}

LabelEstimate estimate_block_labels(const rt::GridView& grid, const rt::Subgoals& subgoals,
                                    const HubLabels& labels) {
  // Samples one block from each stretch of the map. Its place in the stretch is random, so that the
  // samples do not fall in step with a regular pattern of rooms.
  const std::vector<uint32_t> blocks = open_blocks(grid);
  std::vector<uint32_t> sample(std::min(kSampledBlocks, blocks.size()));
  Random random(1);
  for (size_t index = 0; index < sample.size(); ++index) {
    sample[index] =
        blocks[blocks.size() * index / sample.size() + random.below(blocks.size() / sample.size())];
  }
  std::vector<BlockAnchors> none;
  LabelEstimate estimate = estimate_labels(
      labels, merge_blocks(grid, subgoals, labels, sample, none, {}), sample.size(), blocks.size());
  estimate.bytes += 2 * sizeof(uint32_t) * rt::LabelRegions(grid).count() * labels.side_count;
  return estimate;
}

}  // namespace pf::compiler
