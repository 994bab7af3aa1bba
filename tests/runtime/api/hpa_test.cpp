#include <thread>

#include "tests/runtime/api/asking.hpp"

namespace pf::test {
namespace {

struct HpaLevel {
  /// By seed: terrain, 4 or 8 moves, links that may go one way, and the shape of the clusters.
  explicit HpaLevel(uint32_t seed, bool any_clusters) : moves(seed % 4 == 3 ? 4 : 8) {
    Random random(seed);
    ground = random_grid(seed, 260);
    if (seed % 3 == 1) add_random_terrain(ground, seed);
    BuildOptions options{.indexes = std::set{Index::kHpa},
                         .moves = moves == 4 ? PF_MOVES_FOUR : PF_MOVES_EIGHT};
    if (any_clusters) {
      options.cluster_size = random.between(2, seed % 2 == 0 ? 8 : 40);
      options.levels = random.between(1, 6);
    }
    const auto position = [&] {
      const Cell cell = random_cell(ground, random);
      return Position{static_cast<double>(cell.x), static_cast<double>(cell.y), 0};
    };
    for (int count = any_clusters && seed % 5 < 2 ? 20 : 0; count > 0; --count) {
      const compiler::Link link{position(), position(), 1.0 + random.below(9), count % 2 == 0};
      if (link.from != link.to) options.links.push_back(link);
    }
    map = build(ground, options);
  }

  int moves;
  GridMap ground;
  Map map;
};

GridMap open_field(size_t side) { return grid_from(std::vector(side, std::string(side, '.'))); }

}  // namespace

TEST_CASE("hpa finds a legal path whenever one exists, at any cluster size and depth") {
  for (uint32_t seed = 0; seed < seeds(90); ++seed) {
    CAPTURE(seed);
    const HpaLevel level(seed, true);
    Query hpa = query_for(level.map, {.method = PF_HPA});
    Query plain = query_for(level.map, {.method = PF_DIJKSTRA});
    Random random(seed);
    for (int trip = 0; trip < 12; ++trip) {
      const Cell start = random_cell(level.ground, random);
      const Cell goal = random_cell(level.ground, random);
      const Found<Cell> best = find(plain, start, goal);
      const Found<Cell> found = find(hpa, start, goal, PF_STEPS);
      REQUIRE(found.status == best.status);
      if (found.status != PF_OK) continue;
      CHECK(found.cost >= best.cost * (1 - 1e-9));
      CHECK((found.points.front() == start && found.points.back() == goal));
      CHECK(hpa.walkable(found.points) == PF_OK);
      if (found.links.empty())
        CHECK(same_cost(walk_cost(level.ground, level.moves, found.points).value(), found.cost));
      check_shorter_answers(hpa, start, goal, find(hpa, start, goal));
    }
  }
}

TEST_CASE("hpa's paths cost 0.5% more than the best on average, and 10% at worst") {
  double excess = 0;
  double count = 0;
  for (uint32_t seed = 0; seed < seeds(40); ++seed) {
    CAPTURE(seed);
    const HpaLevel level(seed, false);
    Query hpa = query_for(level.map, {.method = PF_HPA});
    Random random(seed);
    const Cell start = random_cell(level.ground, random);
    const std::vector<double> best = dijkstra_costs(level.ground, level.moves, start);
    for (int trip = 0; trip < 40; ++trip) {
      const Cell goal = random_cell(level.ground, random);
      double cost = 0;
      if (hpa.distance(start, goal, cost) != PF_OK || cost == 0) continue;
      const double ratio = cost / best[goal.y * level.ground.width + goal.x];
      const bool is_short =
          std::abs(goal.x - start.x) + std::abs(goal.y - start.y) < 20 && cost < 30;
      CHECK(ratio < (is_short ? 1 + 1e-6 : 1.1));
      excess += ratio - 1;
      ++count;
    }
  }
  CHECK(excess / count < 0.005);
}

TEST_CASE("hpa's waypoints never change once given, and add up to the whole path") {
  size_t prefixes = 0;
  for (uint32_t seed = 0; seed < seeds(40); ++seed) {
    CAPTURE(seed);
    const HpaLevel level(seed, true);
    Query hpa = query_for(level.map, {.method = PF_HPA});
    Random random(seed);
    for (int trip = 0; trip < 6; ++trip) {
      const Cell start = random_cell(level.ground, random);
      const Cell goal = random_cell(level.ground, random);
      const Found<Cell> whole = find(hpa, start, goal);
      Status status = hpa.begin(start, goal);
      while (status == PF_IN_PROGRESS && (status = hpa.advance(1)) == PF_IN_PROGRESS) {
        const Found<Cell> prefix = finish(hpa);
        REQUIRE((prefix.points.size() >= 2 && prefix.points.size() < whole.points.size()));
        CHECK(std::equal(prefix.points.begin(), prefix.points.end(), whole.points.begin()));
        CHECK((prefix.cost > 0 && prefix.cost < whole.cost));
        ++prefixes;
      }
      CHECK(finish(hpa) == whole);
    }
  }
  CHECK(std::cmp_greater(prefixes, seeds(20)));
}

TEST_CASE("hpa with a small capacity gives a path or says that it ran out") {
  const HpaLevel level(1, false);
  Query roomy = query_for(level.map, {.method = PF_HPA});
  Random random(1);
  for (const uint32_t capacity : {1, 8, 64, 4096}) {
    Query tight = query_for(level.map, {.method = PF_HPA, .node_capacity = capacity});
    for (int trip = 0; trip < 30; ++trip) {
      const Cell start = random_cell(level.ground, random);
      const Cell goal = random_cell(level.ground, random);
      const Found<Cell> found = find(tight, start, goal);
      CHECK((found.status == PF_OUT_OF_NODES || found == find(roomy, start, goal)));
    }
  }
}

TEST_CASE("hpa walks away from the goal for a cheap link or a narrow road") {
  GridMap field = open_field(200);
  const Map linked =
      build(field, {.indexes = std::set{Index::kHpa}, .links = {{{2, 100}, {198, 100}, 1}}});
  Query query = query_for(linked, {.method = PF_HPA});
  CHECK(find(query, {22, 100}, {178, 100}).cost == 41);

  for (int32_t x = 0; x < 200; ++x) field.at(x, 83) = 10;
  const Map paved = build(field, {.indexes = std::set{Index::kHpa}});
  query = query_for(paved, {.method = PF_HPA});
  const double best = dijkstra_costs(field, 8, {5, 100})[100 * 200 + 195];
  CHECK(same_cost(find(query, {5, 100}, {195, 100}).cost, best));
}

TEST_CASE("hpa crosses open ground in one segment") {
  const Map map = build(open_field(200), {.indexes = std::set{Index::kHpa}});
  Query query = query_for(map, {.method = PF_HPA});
  CHECK(find(query, {3, 7}, {190, 111}).points.size() == 2);
}

TEST_CASE("any world has hpa, and a map has it only if it was made so") {
  const std::vector<uint8_t> tiles(size_t{100} * 100, 1);
  for (const int hpa : {0, 1}) {
    Map map;
    REQUIRE(map.create_grid(tiles.data(), 100, 100, {.hpa = hpa}) == PF_OK);
    CHECK(map.supports(PF_HPA) == (hpa != 0));
    CHECK((Query().create(map, {.method = PF_HPA}) == PF_OK) == (hpa != 0));
    World world = world_for(map);
    REQUIRE(world.set_cells({{50, 0}, 1, 99}, PF_TERRAIN_BLOCKED) == PF_OK);
    REQUIRE(world.commit() == PF_OK);
    Query query = query_for(map, {.world = world.get(), .method = PF_HPA});
    CHECK(find(query, {0, 0}, {99, 0}).cost > 200);
    REQUIRE(world.restore_cells({{50, 0}, 1, 1}) == PF_OK);
    REQUIRE(world.commit() == PF_OK);
    CHECK(find(query, {0, 0}, {99, 0}).cost == 99);
  }
}

TEST_CASE("threads that create the first hpa queries at once share one tree") {
  const HpaLevel level(4, false);
  std::array<Query, 4> queries;
  {
    std::vector<std::jthread> threads;
    threads.reserve(queries.size());
    for (Query& query : queries)
      threads.emplace_back([&] { (void)query.create(level.map, {.method = PF_HPA}); });
  }
  const Cell goal{level.ground.width - 1, level.ground.height - 1};
  for (Query& query : queries)
    CHECK(find(query, {0, 0}, goal, PF_CLOSEST | PF_STEP_OUT) ==
          find(queries[0], {0, 0}, goal, PF_CLOSEST | PF_STEP_OUT));
}

TEST_CASE("hpa options out of range are refused with the range") {
  CHECK_THROWS_WITH(build(open_field(4), {.indexes = std::set{Index::kHpa}, .cluster_size = 129}),
                    doctest::Contains("from 2 to 128"));
}

}  // namespace pf::test
