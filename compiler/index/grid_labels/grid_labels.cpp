#include "compiler/index/grid_labels/grid_labels.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <deque>

#include "compiler/base/random.hpp"
#include "compiler/index/grid_labels/region_merger.hpp"

namespace pf::compiler {
namespace {

constexpr size_t kSampledRegions = 96;
constexpr size_t kFewSampledRegions = 8;
// These cells of a region see most of what it does, so they give most of its work.
constexpr uint64_t kCornerCells = 0x8100000000000081;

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

using AnchorsOf = std::function<RegionAnchors(GridConnector&, uint32_t region)>;

template <class Lane>
RegionLabels merge_in_lanes(const rt::GridView& grid, const rt::Subgoals& subgoals,
                            const HubLabels& labels, const std::vector<uint32_t>& regions,
                            const AnchorsOf& anchors_of, const Progress::Report& report) {
  RegionLabels result{.side_count = labels.side_count};
  for (size_t side = 0; side < labels.side_count; ++side)
    result.regions[side].resize(rt::LabelRegions(grid).count());
  std::vector<std::atomic<Cost>> radii(labels.hubs.size());
  tbb::enumerable_thread_specific<RegionMerger<Lane>> mergers(
      [&] { return RegionMerger<Lane>(grid, subgoals, labels, radii); });
  tbb::enumerable_thread_specific<GridConnector> connectors(
      [&] { return GridConnector(grid, subgoals); });

  std::deque<LabelBranches> branches;
  for (size_t side = 0; side < labels.side_count; ++side)
    branches.emplace_back(labels, static_cast<Side>(side));

  Progress progress(report, "merging labels", regions.size());
  tbb::parallel_for(size_t{0}, regions.size(), [&](size_t index) {
    const uint32_t region = regions[index];
    const RegionAnchors own = anchors_of(connectors.local(), region);
    for (size_t side = 0; side < labels.side_count; ++side) {
      result.regions[side][region] =
          mergers.local().merge(static_cast<Side>(side), branches[side], region, own);
    }
    progress.advance();
  });
  result.radii.assign(radii.begin(), radii.end());
  return result;
}

RegionLabels merge_regions(const rt::GridView& grid, const rt::Subgoals& subgoals,
                           const HubLabels& labels, const std::vector<uint32_t>& regions,
                           const AnchorsOf& anchors_of, const Progress::Report& report) {
  return (fits_narrow_lanes(grid, labels)
              ? merge_in_lanes<uint32_t>
              : merge_in_lanes<uint64_t>)(grid, subgoals, labels, regions, anchors_of, report);
}

std::vector<uint32_t> open_regions(const rt::GridView& grid) {
  std::vector<uint32_t> regions;
  for (uint32_t region = 0; region < rt::LabelRegions(grid).count(); ++region) {
    if (open_cells_of(grid, region) != 0) regions.push_back(region);
  }
  return regions;
}

LabelEstimate estimate_from_sample(const rt::GridView& grid, const rt::Subgoals& subgoals,
                                   const HubLabels& labels, size_t most_regions, uint64_t cells) {
  // Samples one region from each stretch of the map. Its place in the stretch is random, so that
  // the samples do not fall in step with a regular pattern of rooms.
  const std::vector<uint32_t> regions = open_regions(grid);
  std::vector<uint32_t> sample(std::min(most_regions, regions.size()));
  Random random(1);
  for (size_t index = 0; index < sample.size(); ++index) {
    sample[index] = regions[regions.size() * index / sample.size() +
                            random.below(regions.size() / sample.size())];
  }
  const auto gather = [&](GridConnector& connector, uint32_t region) {
    return gather_anchors(grid, connector, region, cells);
  };
  LabelEstimate estimate =
      estimate_labels(labels, merge_regions(grid, subgoals, labels, sample, gather, {}),
                      sample.size(), regions.size());
  estimate.bytes += 2 * sizeof(uint32_t) * rt::LabelRegions(grid).count() * labels.side_count;
  return estimate;
}

}  // namespace

RegionLabels label_grid(const rt::GridView& grid, const rt::Subgoals& subgoals, HubLabels labels,
                        const Progress::Report& report) {
  std::vector<RegionAnchors> anchors;
  if (grid.terrain == nullptr) anchors = scatter_anchors(grid, subgoals, report);
  const auto anchors_of = [&](GridConnector& connector, uint32_t region) {
    return anchors.empty() ? gather_anchors(grid, connector, region) : std::move(anchors[region]);
  };
  RegionLabels result =
      merge_regions(grid, subgoals, labels, open_regions(grid), anchors_of, report);
  result.trees = std::move(labels.trees);
  if (const IsStraight is_straight = straightness_on(grid, subgoals))
    straighten_trees(result, is_straight);
  return result;
}

LabelEstimate estimate_grid_labels(const rt::GridView& grid, const rt::Subgoals& subgoals,
                                   const HubLabels& labels, WorkMeter& meter) {
  if (meter.is_limited()) {
    const LabelEstimate rough =
        estimate_from_sample(grid, subgoals, labels, kFewSampledRegions, kCornerCells);
    if (!meter.affords(rough.work * 2 / 3)) return rough;
  }
  return estimate_from_sample(grid, subgoals, labels, kSampledRegions, UINT64_MAX);
}

}  // namespace pf::compiler
