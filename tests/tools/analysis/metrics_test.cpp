#include "tools/analysis/metrics.hpp"

#include <tbb/task_arena.h>

#include "tests/tools/analysis/opened.hpp"
#include "tools/analysis/statistics.hpp"
#include "tools/generate/grids.hpp"

namespace pf::test {
namespace {

using namespace compiler;
using doctest::Approx;

Metrics metrics_of(AnyMap map, const BuildOptions& options = {}) {
  return measure_metrics(*Opened(std::move(map), options).space);
}

GraphMap star_graph(uint32_t count) {
  GraphMap graph{count};
  for (uint32_t leaf = 1; leaf < count; ++leaf)
    graph.arcs.insert(graph.arcs.end(), {{0, leaf, 1}, {leaf, 0, 1}});
  return graph;
}

uint32_t field_dimension(int32_t side) {
  return metrics_of(generate_noise(side, side, 0, 1), {.moves = PF_MOVES_FOUR}).highway_dimension;
}

}  // namespace

TEST_CASE("highway dimension matches the thesis's table 3 on stars and lines") {
  for (const uint32_t count : {10, 100})
    CHECK(metrics_of(star_graph(count)).highway_dimension == count);
  for (const uint32_t count : {2U, 4U, 5U, 6U, 10U, 100U})
    CHECK(metrics_of(line_graph(count)).highway_dimension == std::min(count, 5U));
}

TEST_CASE("highway dimension of a field lies within the thesis's values") {
  CHECK(field_dimension(2) == 4);
  CHECK(field_dimension(3) == 9);
  CHECK(field_dimension(4) == 11);
  CHECK(field_dimension(5) == 13);
  CHECK(std::clamp(field_dimension(6), 13U, 18U) == field_dimension(6));
  CHECK(std::clamp(field_dimension(7), 13U, 24U) == field_dimension(7));
}

TEST_CASE("states, degree and the longest path agree with trying every cell") {
  for (uint32_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    GridMap map = random_grid(seed, 10);
    if (seed % 3 == 0) add_random_terrain(map, seed);
    double states = 0;
    double arcs = 0;
    double longest = 0;
    for (int32_t number = 0; number < map.width * map.height; ++number) {
      const Cell cell{number % map.width, number / map.width};
      states += is_open(map, cell);
      for (int32_t way = 0; way < 9; ++way)
        arcs +=
            walk_cost(map, 8, std::array{cell, Cell{cell.x + way % 3 - 1, cell.y + way / 3 - 1}})
                .has_value();
      for (const double cost : dijkstra_costs(map, 8, cell))
        longest = std::isinf(cost) ? longest : std::max(longest, cost);
    }
    const Metrics metrics = metrics_of(map);
    CHECK(metrics.states == states);
    CHECK(metrics.average_degree * states == Approx(arcs));
    CHECK(metrics.longest_path == Approx(longest));
  }
}

TEST_CASE("a corridor is easy and has no dimension, unlike open ground") {
  for (const Metrics& line :
       {metrics_of(line_graph(200)), metrics_of(generate_noise(200, 1, 0, 1))}) {
    CHECK(*line.difficulty == Approx(1).epsilon(0.05));
    CHECK(std::abs(*line.dimension) < 0.02);
  }
  const Metrics open = metrics_of(generate_noise(40, 40, 0, 1));
  CHECK(*open.difficulty > 3);
  CHECK(*open.dimension > 0.5);
  CHECK(!metrics_of(star_graph(5)).difficulty);
}

TEST_CASE("a one-way graph is measured along its arcs") {
  const Metrics metrics = metrics_of(GraphMap{3, {{0, 1, 5}, {1, 2, 0}, {0, 2, 9}}});
  CHECK(metrics.longest_path == 5);
  CHECK(metrics.average_degree == 1);
}

TEST_CASE("a mesh is measured between the centres of its faces") {
  const Metrics metrics = metrics_of(bent_mesh());
  CHECK(metrics.states == 2);
  CHECK(metrics.longest_path == Approx(std::sqrt(1.25)).epsilon(0.1));
}

TEST_CASE("metrics do not depend on the number of threads") {
  const Opened opened(generate_noise(48, 48, 0.25, 3));
  const auto on_threads = [&](int threads) {
    const Metrics one =
        tbb::task_arena(threads).execute([&] { return measure_metrics(*opened.space); });
    return std::tuple(one.longest_path, one.dimension, one.difficulty, one.highway_dimension);
  };
  CHECK(on_threads(1) == on_threads(2));
}

TEST_CASE("correlation and the quadratic fit give known values") {
  using Numbers = std::vector<std::optional<double>>;
  CHECK(*correlation(Numbers{1, 2, 3, 4, {}}, Numbers{1, 3, 2, 4, 9}) == Approx(0.8));
  CHECK(*correlation(Numbers{1, 2, 3}, Numbers{6, 4, 2}) == Approx(-1));
  CHECK(!correlation(Numbers{1, 2, 3}, Numbers{0.1, 0.1, 0.1}));
  CHECK(!correlation(Numbers{1, 2}, Numbers{1, 2}));
  CHECK(quadratic_coefficient(std::array{1.0, 9.0, 25.0, 49.0, 81.0}) == Approx(4));
}

}  // namespace pf::test
