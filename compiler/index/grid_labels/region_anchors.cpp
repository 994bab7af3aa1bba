#include "compiler/index/grid_labels/region_anchors.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "compiler/base/node_heap.hpp"
#include "runtime/grid/index/cone_scan.hpp"

namespace pf::compiler {
namespace {

using rt::kRegionSide;

struct SeenRegion {
  uint32_t region;
  uint64_t cells;
};

// Collects what one subgoal sees, by region.
class SightCollector {
 public:
  explicit SightCollector(const rt::GridView& grid)
      : grid_(grid), regions_(grid), cells_(regions_.count()) {
    require_memory(sweep_.allocate({}, grid.width()));
  }

  std::vector<SeenRegion> look_from(rt::Cell subgoal, const rt::Subgoals& subgoals) {
    mark(subgoal.y, subgoal.x, subgoal.x);
    if (grid_.step_masks != nullptr) {
      scan_cones(grid_, subgoals, subgoal, [&](rt::Cell cell, bool is_subgoal) {
        if (!is_subgoal) mark(cell.y, cell.x, cell.x);
      });
    } else {
      sweep_.run(grid_.open.rows, subgoal, subgoals.tangents(subgoal),
                 [&](int32_t y, int32_t first, int32_t last) { mark(y, first, last); });
    }
    std::ranges::sort(touched_);
    std::vector<SeenRegion> seen;
    seen.reserve(touched_.size());
    for (const uint32_t region : touched_)
      seen.push_back({region, std::exchange(cells_[region], 0)});
    touched_.clear();
    return seen;
  }

 private:
  void mark(int32_t y, int32_t first, int32_t last) {
    const uint32_t shift = rt::LabelRegions::lane({0, y});
    const uint32_t last_region = regions_.at({last, y});
    uint64_t row = 0xFF << (first % kRegionSide) & 0xFF;
    for (uint32_t region = regions_.at({first, y}); region <= last_region; ++region, row = 0xFF) {
      if (region == last_region) row &= 0xFF >> (kRegionSide - 1 - last % kRegionSide);
      if (cells_[region] == 0) touched_.push_back(region);
      cells_[region] |= row << shift;
    }
  }

  const rt::GridView& grid_;
  rt::LabelRegions regions_;
  rt::SightSweep sweep_;
  std::vector<uint64_t> cells_;
  std::vector<uint32_t> touched_;
};

}  // namespace

uint64_t open_cells_of(const rt::GridView& grid, uint32_t region) {
  const rt::Cell corner = rt::LabelRegions(grid).corner(region);
  uint64_t cells = 0;
  for (rt::Cell row = corner; row.y < std::min(corner.y + kRegionSide, grid.height()); ++row.y) {
    cells |= (grid.open.rows.bits_from(grid.open.rows.index(row)) & 0xFF)
             << rt::LabelRegions::lane(row);
  }
  return cells;
}

RegionAnchors gather_anchors(const rt::GridView& grid, GridConnector& connector, uint32_t region,
                             uint64_t cells) {
  const rt::Cell corner = rt::LabelRegions(grid).corner(region);
  RegionAnchors found;
  for (uint64_t open = open_cells_of(grid, region) & cells; open != 0; open &= open - 1) {
    const int32_t lane = std::countr_zero(open);
    const rt::Cell cell{corner.x + lane % kRegionSide, corner.y + lane / kRegionSide};
    for (const Anchor& anchor : grid.terrain != nullptr || grid.step_masks != nullptr
                                    ? connector.anchors(cell)
                                    : connector.tangents_in_sight(cell, rt::kAllQuadrants)) {
      found.push_back({anchor.vertex, uint64_t{1} << lane});
    }
  }
  std::ranges::sort(found, {}, &RegionAnchor::vertex);
  RegionAnchors merged;
  for (const RegionAnchor& anchor : found) {
    if (merged.empty() || merged.back().vertex != anchor.vertex) merged.push_back(anchor);
    merged.back().cells |= anchor.cells;
  }
  return merged;
}

std::vector<RegionAnchors> scatter_anchors(const rt::GridView& grid, const rt::Subgoals& subgoals,
                                           const Progress::Report& report) {
  Progress progress(report, "sweeping", subgoals.cells.size());
  std::vector<std::vector<SeenRegion>> seen(subgoals.cells.size());
  tbb::enumerable_thread_specific<SightCollector> collectors([&] { return SightCollector(grid); });
  tbb::parallel_for(size_t{0}, seen.size(), [&](size_t vertex) {
    seen[vertex] = collectors.local().look_from(subgoals.cells[vertex], subgoals);
    progress.advance();
  });

  constexpr size_t kBands = 64;
  std::vector<RegionAnchors> anchors(rt::LabelRegions(grid).count());
  tbb::parallel_for(size_t{0}, kBands, [&](size_t band) {
    const size_t begin = anchors.size() * band / kBands;
    const size_t end = anchors.size() * (band + 1) / kBands;
    for (Vertex vertex = 0; vertex < seen.size(); ++vertex) {
      auto one = std::ranges::lower_bound(seen[vertex], begin, {}, &SeenRegion::region);
      for (; one != seen[vertex].end() && one->region < end; ++one)
        anchors[one->region].push_back({vertex, one->cells});
    }
  });
  return anchors;
}

}  // namespace pf::compiler
