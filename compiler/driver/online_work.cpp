#include "compiler/driver/online_work.hpp"

#include <cmath>

#include "compiler/base/node_heap.hpp"
#include "compiler/verify/random_points.hpp"
#include "runtime/api/artifact_view.hpp"

namespace pf::compiler {
namespace {

constexpr int kMostQueries = 64;
// Slow queries need no close measure.
constexpr Work kEnoughWork = 4e6;

// Bounds the memory of jump point search on a large grid. A search that fills it counts as it is.
constexpr uint32_t kMostJumpPoints = 1 << 17;

// What a search spends on each node that it expands, and on each that it generates.
struct NodeWork {
  Work expanded, generated;
};
constexpr NodeWork kJumps{100, 40};
constexpr NodeWork kBlocks{700, 0};
constexpr NodeWork kCones{100, 60};
constexpr NodeWork kArcs{0, 40};

template <class Ground>
Work mean_work(const Map& map, const pf_query_options& options, const Ground& ground,
               NodeWork each) {
  if (!map.supports(options.method, options.agent)) return INFINITY;
  Query query;
  require_memory(query.create(map, options) == PF_OK);
  Random random(1);
  Work total = 0;
  int count = 0;
  for (; count < kMostQueries && total < kEnoughWork; ++count) {
    const auto start = random_point(ground, random);
    if (!start) return 0;
    double cost = 0;
    const pf_status status = query.distance(*start, *random_point(ground, random), cost);
    if (status != PF_OK && status != PF_OUT_OF_NODES) continue;
    total += each.expanded * static_cast<Work>(query.report().expanded) +
             each.generated * static_cast<Work>(query.report().generated);
  }
  return total / count;
}

}  // namespace

Work online_work(const Map& map, uint32_t agent) {
  const rt::ArtifactView view = rt::view_of(map.get());
  const auto using_method = [&](pf_method method, uint32_t node_capacity = 0) {
    pf_query_options options{};
    options.method = method;
    options.agent = agent;
    options.node_capacity = node_capacity;
    return options;
  };
  if (map.info().kind == PF_GRAPH)
    return mean_work(map, using_method(PF_ASTAR), view.graphs[agent].graph, kArcs);
  if (map.info().kind == PF_MESH)
    return mean_work(map, using_method(PF_POLYANYA), view.meshes[agent].mesh.merged, kCones);
  const rt::BakedGrid& grid = view.grids[agent].grid;
  if (map.supports(PF_JPS, agent) && view.grids[agent].suits_jumps())
    return mean_work(map, using_method(PF_JPS, kMostJumpPoints), grid, kJumps);
  return mean_work(map, using_method(PF_BLOCK_ASTAR), grid, kBlocks);
}

}  // namespace pf::compiler
