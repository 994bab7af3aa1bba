#include <doctest/doctest.h>
#include <tbb/task_arena.h>

#include <cmath>
#include <numeric>

#include "compiler/emit/write_trees.hpp"
#include "pf/compiler/error.hpp"
#include "runtime/grid/grid_storage.hpp"
#include "runtime/grid/steps.hpp"
#include "runtime/grid/trees/grid_trees.hpp"
#include "runtime/grid/waypoints.hpp"
#include "tests/support/grid_oracle.hpp"

namespace pf::test {
namespace {

using compiler::Arc;
using compiler::build_trees;
using compiler::Graph;
using compiler::RootPlacement;
using compiler::TreeCache;
using compiler::TreeOptions;
using rt::Cost;
using rt::kNoCost;
using rt::Vertex;
using Bytes = std::vector<uint8_t>;

Bytes bytes_of(const TreeCache& cache) {
  const compiler::Section section = write_trees(cache);
  return {section.bytes.data(), section.bytes.data() + section.bytes.size()};
}

TreeOptions options_for(uint32_t seed) {
  return {1 + seed % 5, seed % 2 == 0 ? RootPlacement::kSpread : RootPlacement::kRandom};
}

rt::GridStorage storage_of(const GridMap& map, rt::Moves moves = rt::Moves::kEight) {
  rt::GridStorage storage;
  REQUIRE(storage.create({}, map.width, map.height, moves, map.terrain.data()));
  return storage;
}

Graph random_graph(uint32_t seed, int32_t most_vertices) {
  Random random(seed);
  std::vector<std::vector<Arc>> arcs(random.between(1, most_vertices));
  for (size_t left = random.below(2 * arcs.size()); left > 0; --left) {
    const Vertex a = random.below(arcs.size());
    const Vertex b = random.below(arcs.size());
    const Cost cost = Cost{1 + random.below(9)} << (seed % 40);
    arcs[a].push_back({b, cost});
    arcs[b].push_back({a, cost});
  }
  return Graph(compiler::Lists<Arc>::joined(arcs));
}

// The cost between two vertices along one tree, by climbing parent after parent.
Cost climbed_cost(const compiler::CachedTree& tree, Vertex a, Vertex b) {
  const Cost depths = tree.depth[a] + tree.depth[b];
  while (a != b) {
    if (tree.depth[a] < tree.depth[b]) std::swap(a, b);
    if (tree.way_up[a] == a) return kNoCost;
    a = tree.way_up[a];
  }
  return depths - 2 * tree.depth[a];
}

Cost walked_cost(const Graph& graph, const std::vector<Vertex>& path) {
  Cost total = 0;
  for (size_t step = 1; step < path.size(); ++step) {
    const std::span<const Arc> arcs = graph.arcs()[path[step - 1]];
    const auto arc = std::ranges::find(arcs, path[step], &Arc::head);
    REQUIRE(arc != arcs.end());
    total += arc->cost;
  }
  return total;
}

std::vector<Vertex> path_of(const rt::Trees& trees, Vertex start, Vertex goal) {
  const rt::TreeRoute route = trees.route(start, goal);
  if (route.cost == kNoCost) return {};
  std::vector<Vertex> path(trees.path(route, start, goal, {}));
  trees.path(route, start, goal, path);
  return path;
}

std::vector<pf_cell> waypoints_of(const rt::Trees& trees, const rt::BitGrid& open, pf_cell start,
                                  pf_cell goal) {
  const rt::TreeRoute route = rt::GridTrees{trees, open}.route(start, goal);
  if (route.cost == kNoCost) return {};
  std::vector<pf_cell> points(rt::GridTrees{trees, open}.waypoints(route, start, goal, {}));
  rt::GridTrees{trees, open}.waypoints(route, start, goal, points);
  return points;
}

std::vector<pf_cell> steps_along(const std::vector<pf_cell>& points) {
  std::vector<pf_cell> steps{points.front()};
  for (size_t next = 1; next < points.size(); ++next) {
    const size_t done = steps.size();
    steps.resize(done + step_count(rt::Moves::kEight, points[next - 1], points[next]));
    write_steps(rt::Moves::kEight, points[next - 1], points[next], steps.data() + done);
  }
  return steps;
}

std::vector<pf_cell> open_cells(const GridMap& map) {
  std::vector<pf_cell> cells;
  for (int32_t y = 0; y < map.height; ++y) {
    for (int32_t x = 0; x < map.width; ++x) {
      if (is_open(map, {x, y})) cells.push_back({x, y});
    }
  }
  return cells;
}

// Calls `use(bytes)` with each byte of a section changed in a few ways.
template <class Use>
void for_each_damage(const Bytes& sound, Use use) {
  for (size_t index = 0; index < sound.size(); ++index) {
    for (const int change : {0x01, 0x08, 0x30, 0xFF}) {
      Bytes bytes = sound;
      bytes[index] ^= static_cast<uint8_t>(change);
      use(bytes);
    }
  }
}

}  // namespace

TEST_CASE("a grid's tree paths are legal, tidy, priced right, and best from a root") {
  for (uint32_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    GridMap map = random_grid(seed, seed % 9 == 0 ? 140 : 30);
    if (seed % 7 < 2) add_random_terrain(map, seed);
    const int moves = seed % 3 == 0 ? 4 : 8;
    const rt::GridStorage grid = storage_of(map, moves == 4 ? rt::Moves::kFour : rt::Moves::kEight);
    const rt::BitGrid& open = grid.view().open.rows;
    const TreeCache cache = build_trees(grid.view(), options_for(seed));
    const Bytes bytes = bytes_of(cache);
    rt::Trees trees;
    REQUIRE(rt::read_grid_trees({bytes}, grid.view(), trees));
    const std::vector<pf_cell> cells = open_cells(map);
    const std::vector<Cost>& depths = cache.trees.back().depth;
    const auto root = static_cast<size_t>(std::ranges::find(depths, 1) - depths.begin());
    Random random(seed);
    for (int round = 0; round < 3 && !cells.empty(); ++round) {
      const pf_cell start = cells[round == 0 ? root : random.below(cells.size())];
      const std::vector<double> costs = dijkstra_costs(map, moves, start);
      for (int trip = 0; trip < 60; ++trip) {
        const pf_cell goal = cells[random.below(cells.size())];
        const double best = costs[grid.view().cell_number(goal)];
        std::vector<pf_cell> points = waypoints_of(trees, open, start, goal);
        REQUIRE(points.empty() == std::isinf(best));
        if (points.empty()) continue;
        const double claimed =
            static_cast<double>(rt::GridTrees{trees, open}.route(start, goal).cost) /
            static_cast<double>(grid.view().cost_scale());
        REQUIRE(rt::same_cell(points.front(), start));
        REQUIRE(rt::same_cell(points.back(), goal));
        REQUIRE(walk_cost(map, moves, steps_along(points)).value() == doctest::Approx(claimed));
        REQUIRE(rt::drop_straight_points(points) == points.size());
        if (round == 0) REQUIRE(claimed == doctest::Approx(best));
      }
    }
  }
}

TEST_CASE("a graph's route is the cheapest that climbing any tree finds, and can be walked") {
  for (uint32_t seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    const Graph graph = random_graph(seed, seed % 4 == 0 ? 3000 : 40);
    const TreeCache cache = build_trees(graph, options_for(seed));
    const Bytes bytes = bytes_of(cache);
    rt::Trees trees;
    REQUIRE(rt::read_graph_trees({bytes}, graph.vertex_count(), trees));
    Random random(seed);
    for (int trip = 0; trip < 200; ++trip) {
      const Vertex start = random.below(graph.vertex_count());
      const Vertex goal = random.below(graph.vertex_count());
      Cost least = kNoCost;
      for (const auto& tree : cache.trees) least = std::min(least, climbed_cost(tree, start, goal));
      REQUIRE(trees.route(start, goal).cost == least);
      // An arc's ends share a component, and no path from a root is beaten by taking the arc.
      for (const Arc& arc : graph.arcs()[start]) {
        REQUIRE(trees.route(start, arc.head).cost != kNoCost);
        REQUIRE(cache.trees[0].depth[arc.head] <= cache.trees[0].depth[start] + arc.cost);
      }
      if (least == kNoCost) continue;
      const std::vector<Vertex> path = path_of(trees, start, goal);
      REQUIRE(path.front() == start);
      REQUIRE(path.back() == goal);
      REQUIRE(walked_cost(graph, path) == least);
    }
  }
}

TEST_CASE("spread roots lie far apart") {
  const rt::GridStorage corridor = storage_of(grid_from({std::string(1000, '.')}));
  std::vector<ptrdiff_t> roots;
  for (const compiler::CachedTree& tree : build_trees(corridor.view(), {8}).trees) {
    roots.push_back(std::ranges::find(tree.depth, 1) - tree.depth.begin());
  }
  std::ranges::sort(roots);
  for (size_t root = 1; root < roots.size(); ++root) CHECK(roots[root] - roots[root - 1] > 40);
}

TEST_CASE("trees are the same on any number of threads") {
  const rt::GridStorage grid = storage_of(random_grid(4, 120));
  for (const RootPlacement roots : {RootPlacement::kSpread, RootPlacement::kRandom}) {
    const auto build = [&] { return bytes_of(build_trees(grid.view(), {8, roots})); };
    CHECK(tbb::task_arena(1).execute(build) == tbb::task_arena(2).execute(build));
  }
}

TEST_CASE("maps that trees cannot serve are refused") {
  const Graph one_way(compiler::Lists<Arc>::joined({{{1, 5}}, {}}));
  CHECK_THROWS_AS(build_trees(one_way, {}), compiler::Error);
  const GridMap map = grid_from({"..."});
  CHECK_THROWS_AS(build_trees(storage_of(map, rt::Moves::kAnyAngle).view(), {}), compiler::Error);
  const rt::GridStorage grid = storage_of(map);
  CHECK_THROWS_AS(build_trees(grid.view(), {0}), compiler::Error);
  CHECK_THROWS_AS(build_trees(grid.view(), {rt::kMaxTrees + 1}), compiler::Error);
  const std::array<rt::GridLink, 1> links{{{{0, 0}, {2, 0}, 1, 0, 1}}};
  rt::GridView linked = grid.view();
  linked.links = links;
  CHECK_THROWS_AS(build_trees(linked, {}), compiler::Error);
}

TEST_CASE("a damaged section is refused, or its paths still end and stay on the map") {
  const GridMap map = grid_from({"....#.", ".#..#.", "......", "#.##.#", "...#.."});
  const rt::GridStorage grid = storage_of(map);
  const std::vector<pf_cell> cells = open_cells(map);
  for_each_damage(bytes_of(build_trees(grid.view(), {6})), [&](const Bytes& bytes) {
    rt::Trees trees;
    if (!rt::read_grid_trees({bytes}, grid.view(), trees)) return;
    for (size_t index = 0; index < cells.size(); ++index) {
      const auto points =
          waypoints_of(trees, grid.view().open.rows, cells[index], cells[index * 7 % cells.size()]);
      REQUIRE(std::ranges::all_of(points, [&](pf_cell point) { return is_open(map, point); }));
    }
  });

  const Graph graph = random_graph(2, 40);
  const uint32_t count = graph.vertex_count();
  for_each_damage(bytes_of(build_trees(graph, {4})), [&](const Bytes& bytes) {
    rt::Trees trees;
    if (!rt::read_graph_trees({bytes}, count, trees)) return;
    for (Vertex start = 0; start < count; ++start) {
      for (const Vertex vertex : path_of(trees, start, start * 7 % count)) REQUIRE(vertex < count);
    }
  });
}

}  // namespace pf::test
