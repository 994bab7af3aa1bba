#include "compiler/driver/online_work.hpp"

#include <cmath>

#include "compiler/base/node_heap.hpp"
#include "compiler/verify/random_points.hpp"
#include "runtime/api/artifact_view.hpp"
#include "runtime/grid/clutter.hpp"

namespace pf::compiler {
namespace {

constexpr int kMostQueries = 64;
// Slow queries need no close measure.
constexpr Work kEnoughWork = 2e7;

// What a search spends on each node that it expands, and on each that it generates.
struct NodeWork {
  Work expanded, generated;
};
constexpr NodeWork kJumps{100, 40};
constexpr NodeWork kBlocks{700, 0};
constexpr NodeWork kCones{100, 60};
constexpr NodeWork kArcs{0, 40};

template <class Ground>
Work mean_work(const Map& map, const Ground& ground, NodeWork each) {
  Query query;
  require_memory(query.create(map) == PF_OK);
  Random random(1);
  Work total = 0;
  int count = 0;
  for (; count < kMostQueries && total < kEnoughWork; ++count) {
    const auto start = random_point(ground, random);
    if (!start) return 0;
    double cost = 0;
    if (query.distance(*start, *random_point(ground, random), cost) != PF_OK) continue;
    total += each.expanded * static_cast<Work>(query.report().expanded) +
             each.generated * static_cast<Work>(query.report().generated);
  }
  return total / count;
}

}  // namespace

Work online_work(std::span<const uint8_t> artifact) {
  Map map;
  require_memory(map.open(artifact) == PF_OK);
  if (!map.supports(PF_AUTO)) return INFINITY;
  const rt::ArtifactView view = rt::view_of(map.get());
  if (map.info().kind == PF_GRAPH) return mean_work(map, view.graphs[0].graph, kArcs);
  if (map.info().kind == PF_MESH) return mean_work(map, view.meshes[0].mesh.merged, kCones);
  const rt::BakedGrid& grid = view.grids[0].grid;
  const bool jumps = map.supports(PF_JPS) && rt::Clutter(grid.view.open.rows).suits_jumps();
  return mean_work(map, grid, jumps ? kJumps : kBlocks);
}

}  // namespace pf::compiler
