#include <algorithm>

#include "tests/runtime/api/batches.hpp"
#include "tests/runtime/api/grid_truth.hpp"

namespace pf::test {
namespace {

void check_random_trips(const GridTruth& truth, const Map& map, uint32_t agent, Random& random) {
  Queries queries = queries_for(map, {.agent = agent});
  for (int trip = 0; trip < 12; ++trip) {
    const Cell start = truth.pick(random);
    const Cell goal = trip == 0 ? start : truth.pick(random);
    const double best = truth.cost_in(truth.costs_from(start), goal);
    for (auto& [method, query] : queries) {
      CAPTURE(name_of(method));
      truth.check_trip(query, is_exact(method), start, goal, best);
    }
    const Status ends = truth.ends_status(start, goal);
    CHECK(queries[0].second.sight(start, goal) ==
          (ends == PF_OK && !truth.sees(start, goal) ? PF_NO_PATH : ends));
  }
  for (auto& [method, query] : queries) {
    CAPTURE(name_of(method));
    check_batches<Cell>(query, random, kEveryFlag, [&] { return truth.pick(random); });
  }
}

GridMap comb(int32_t side) {
  GridMap map{side, side, std::vector(static_cast<size_t>(side) * side, compiler::kPlain)};
  for (int32_t x = 1; x < side; x += 2) {
    for (int32_t y = 1; y < side; ++y) map.at(x, x % 4 == 1 ? y - 1 : y) = compiler::kBlocked;
  }
  return map;
}

}  // namespace

TEST_CASE("every method answers random grids as brute force does") {
  for (uint32_t seed = 0; seed < seeds(120); ++seed) {
    CAPTURE(seed);
    const Level level = Level::random(seed);
    const Map map = level.build();
    Random random(seed);
    for (uint32_t agent = 0; agent < level.grounds.size(); ++agent)
      check_random_trips(GridTruth(level, agent), map, agent, random);
  }
}

TEST_CASE("a grid made from the game's tiles answers as brute force does") {
  std::array<uint16_t, 256> table{};
  for (size_t tile = 0; tile < table.size(); ++tile) table[tile] = static_cast<uint16_t>(25 * tile);
  for (uint32_t seed = 0; seed < seeds(20); ++seed) {
    CAPTURE(seed);
    Level level{{random_grid(seed, 24)}, {.moves = static_cast<pf_moves>(seed / 4 % 2)}};
    GridMap& ground = level.grounds[0];
    const bool costed = seed % 3 == 0;
    if (costed) add_random_terrain(ground, seed);
    const size_t row_bytes = ground.width + 3;
    std::vector<uint8_t> tiles(row_bytes * ground.height, 9);
    for (size_t at = 0; at < ground.terrain.size(); ++at) {
      tiles[at / ground.width * row_bytes + at % ground.width] =
          static_cast<uint8_t>(ground.terrain[at] / 25);
    }
    Map map;
    REQUIRE(map.create_grid(
                tiles.data(), ground.width, ground.height,
                {{}, level.options.moves, row_bytes, costed ? table.data() : nullptr, 1}) == PF_OK);
    tiles.clear();
    const GridTruth truth(level);
    Random random(seed);
    check_random_trips(truth, map, 0, random);

    const World world = world_for(map);
    Query hpa = query_for(map, {.world = world.get(), .method = PF_HPA});
    const Cell start = truth.pick(random);
    const Cell goal = truth.pick(random);
    truth.check_trip(hpa, false, start, goal, truth.cost_in(truth.costs_from(start), goal));
  }
}

TEST_CASE("a short buffer is never overrun, and says what is needed") {
  const Map map = build(comb(15));
  for (const Method method : methods_of(map)) {
    Query query = query_for(map, {.method = method});
    for (const uint32_t flags : {0U, uint32_t{PF_STEPS}}) {
      const Found whole = find(query, {0, 0}, {14, 14}, flags);
      for (size_t capacity = 0; capacity < whole.points.size() + 20; ++capacity) {
        constexpr Cell kGuard{-7, -7};
        std::vector points(capacity + 1, kGuard);
        Path path;
        CHECK(query.path({0, 0}, {14, 14}, std::span(points).first(capacity), path, flags) ==
              (capacity < whole.points.size() ? PF_SHORT_BUFFER : PF_OK));
        CHECK((path.count == whole.points.size() && path.cost == whole.cost));
        CHECK(points.back() == kGuard);
        if (capacity >= path.count)
          CHECK(std::ranges::equal(std::span(points).first(path.count), whole.points));
      }
    }
  }
}

TEST_CASE("HPA* hands out the start of its path before the rest is refined") {
  const Map map = build(comb(41), {.cluster_size = 4});
  Query query = query_for(map, {.method = PF_HPA});
  const Found whole = find(query, {0, 0}, {40, 40});
  REQUIRE(query.begin({0, 0}, {40, 40}) == PF_IN_PROGRESS);
  CHECK(finish(query).points.empty());
  size_t slices = 0;
  for (; query.advance(1) == PF_IN_PROGRESS; ++slices) {
    const Found part = finish(query);
    CHECK(part.status == PF_IN_PROGRESS);
    REQUIRE((part.points.size() >= 2 && part.points.size() <= whole.points.size()));
    CHECK(std::equal(part.points.begin(), part.points.end(), whole.points.begin()));
  }
  CHECK(slices > 5);
  CHECK(finish(query) == whole);
}

TEST_CASE("a weight bounds the cost, and leaves the default method exact") {
  size_t dearer = 0;
  for (uint32_t seed = 0; seed < seeds(30); ++seed) {
    CAPTURE(seed);
    Level level = Level::random(seed, false);
    level.options.indexes.emplace();
    const Map map = level.build();
    const GridTruth truth(level);
    Random random(seed);
    for (const Method method : methods_of(map)) {
      Query query = query_for(map, {.method = method, .weight = 3});
      const Cell start = truth.pick(random);
      const Cell goal = truth.pick(random);
      const double best = truth.cost_in(truth.costs_from(start), goal);
      truth.check_trip(query, method == PF_AUTO, start, goal, best);
      const double cost = find(query, start, goal).cost;
      CHECK(cost <= 3 * best);
      dearer += static_cast<size_t>(!same_cost(cost, best));
    }
  }
  CHECK(dearer > 0);
}

TEST_CASE("a search that outgrows its capacity says so, and the next one works") {
  const Map map = build(comb(41), {.cluster_size = 4});
  for (const Method method : {PF_DIJKSTRA, PF_ASTAR, PF_JPS, PF_HPA}) {
    Query query = query_for(map, {.method = method, .node_capacity = 12});
    CHECK(find(query, {0, 0}, {40, 40}).status == PF_OUT_OF_NODES);
    CHECK(find(query, {0, 0}, {0, 2}).cost == 2);
  }
}

TEST_CASE("a query runs only the methods and the kind of map that it was made for") {
  const Map map = build(grid_from({"..3", ".#."}), {.indexes = std::set{Index::kHierarchy}});
  Query query;
  for (const Method method : {PF_LABELS, PF_HPA, PF_TREES, PF_JPS, PF_POLYANYA})
    CHECK(query.create(map, {.method = method}) == PF_UNSUPPORTED_METHOD);
  CHECK(query.create(map, {.agent = 1}) == PF_BAD_ARGUMENT);
  CHECK(query.create(map, {.weight = 0.5}) == PF_BAD_ARGUMENT);
  CHECK(query.create(map, {.weight = NAN}) == PF_BAD_ARGUMENT);
  REQUIRE(query.create(map, {.method = PF_CH, .other_methods = 1U << PF_ASTAR}) == PF_OK);
  CHECK(query.advance(1) == PF_BAD_ARGUMENT);
  CHECK(query.use(PF_DIJKSTRA) == PF_UNSUPPORTED_METHOD);
  CHECK(query.use(PF_ASTAR) == PF_OK);
  CHECK(find(query, {0, 0}, {2, 1}).cost == 5);
  CHECK(query.report().expanded > 0);
  CHECK(query.reachable(Node{0}, 1) == PF_BAD_ARGUMENT);
  CHECK(query.begin({0, 0}, {2, 1}, 16) == PF_BAD_ARGUMENT);
  CHECK(query.reachable({INT32_MIN, INT32_MAX}, {0, 0}) == PF_OUT_OF_BOUNDS);
}

}  // namespace pf::test
