#include <cstdlib>
#include <thread>

#include "tests/runtime/api/edited_level.hpp"
#include "tests/runtime/api/ledger.hpp"
#include "tests/support/mesh_oracle.hpp"

namespace pf::test {
namespace {

// Makes every kind of object, and returns the first failure. Asking must then take no memory.
template <class Point>
Status play(const std::vector<uint8_t>& bytes, Ledger& ledger, Point start, Point goal) {
  constexpr bool kGrid = std::is_same_v<Point, Cell>;
  const pf_allocator allocator = ledger.allocator();
  Map map;
  World world;
  Query query;
  Targets targets;
  Flow flow;
  TargetSet set;
  Status status = map.open(bytes.data(), bytes.size(), {allocator});
  if (status != PF_OK) return status;
  uint32_t every_method = 0;
  for (const Method method : methods_of(map)) every_method |= 1U << method;
  if (!std::is_same_v<Point, Node>) status = world.create(map, allocator);
  if (status == PF_OK)
    status = query.create(map, {allocator, world.get(), 0, PF_AUTO, every_method});
  if (status == PF_OK) status = targets.create(query, std::array{start, goal});
  if (status == PF_OK && kGrid) status = flow.create(map, {allocator, world.get()});
  if (status == PF_OK && kGrid) status = set.create(map, allocator);
  if (status == PF_OK && kGrid) status = world.set_cells({{1, 0}, 1, 2}, 0);
  if (status == PF_OK && kGrid) status = world.commit();
  if (status != PF_OK) return status;

  const size_t calls = ledger.calls;
  for (const Method method : methods_of(map)) {
    REQUIRE(query.use(method) == PF_OK);
    const Found found = find(query, start, goal, PF_CLOSEST | PF_STEP_OUT | PF_SMOOTH);
    CHECK((found.status == PF_OK || is_baked(method)));
    std::array<double, 2> row{};
    size_t index = 0;
    CHECK(targets.matrix(query, std::array{start}, row.data()) ==
          targets.nearest(query, start, index, row[0]));
  }
  if constexpr (kGrid) {
    const std::array<uint16_t, 1> extra{50};
    const pf_cost_layer layer{extra.data(), {start, 1, 1}};
    Path path;
    CHECK((query.set_layer(layer) == PF_OK && set.add(goal) == PF_OK));
    CHECK(query.path_to(start, any_of(set), {}, path) == PF_SHORT_BUFFER);
    CHECK((flow.set_layer(layer) == PF_OK && flow.compute(std::array{goal}) == PF_OK));
    CHECK((flow.touch(layer.cells) == PF_OK && flow.advance() == PF_OK));
  }
  if constexpr (std::is_same_v<Point, Position>) {
    MeshPoint point{start};
    MeshHit hit;
    CHECK(find(query, start, goal, PF_FOLLOW_GROUND).status == PF_OK);
    Path path;
    CHECK(query.path_to(start, within(1, goal, PF_GOAL_IN_SIGHT), {}, path) == PF_SHORT_BUFFER);
    CHECK(query.raycast(point, goal, hit) == query.move(point, goal));
    CHECK(query.nearest_wall(point, 1, hit) == PF_OK);
    CHECK(query.random_point(point, 1, 0, point) == PF_OK);
  }
  CHECK(ledger.calls == calls);
  return PF_OK;
}

}  // namespace

TEST_CASE("each failure to allocate is a status that leaks nothing, and queries allocate nothing") {
  using enum Index;
  const auto grid = compiler::compile(grid_from({"......", "...#..", "...#..", "......"}),
                                      {.indexes = std::set{kLabels, kHierarchy, kHpa},
                                       .agents = {{"scout", 1}, {"tank", 2}},
                                       .links = {{{0, 0}, {5, 3}, 20, true}}});
  refuse_each_allocation(
      [&](Ledger& ledger) { return play<Cell>(grid.bytes, ledger, {0, 0}, {5, 1}); });

  const auto graph =
      build_bytes({{compiler::GraphMap{2, {{0, 1, 4}, {1, 0, 4}}, {{0, 0}, {1, 1}}}}},
                  {.indexes = std::set{kLabels, kHierarchy, kTrees}});
  refuse_each_allocation([&](Ledger& ledger) { return play<Node>(graph, ledger, 0, 1); });

  const auto mesh = build_bytes({{mesh_of(tiles_from({".#.", "..."}))}});
  refuse_each_allocation(
      [&](Ledger& ledger) { return play<Position>(mesh, ledger, {0.5, 0.5}, {2.5, 0.5}); });

  refuse_each_allocation([](Ledger& ledger) {
    Map map;
    const Status status = map.create_grid(std::array<uint8_t, 4>{1, 0, 0, 1}.data(), 2, 2,
                                          {.allocator = ledger.allocator(), .hpa = 1});
    return status == PF_OK ? World().create(map, ledger.allocator()) : status;
  });
}

TEST_CASE("two threads on one map and world get the answers that one does") {
  Random random(1);
  EditedLevel level({{random_grid(3, 60)}});
  for (int edit = 0; edit < 3; ++edit) level.edit(random, true);
  const GridTruth truth(level.now);
  const auto answers = [&] {
    std::vector<Found<Cell>> all;
    Random draws(2);
    for (const Method method : methods_of(level.map)) {
      Query query = query_for(level.map, {.world = level.world.get(), .method = method});
      for (int trip = 0; trip < 100; ++trip) {
        const Cell start = truth.pick(draws);
        all.push_back(find(query, start, truth.pick(draws), PF_STEPS));
      }
    }
    return all;
  };
  const auto expected = answers();
  const std::jthread other([&] { CHECK(answers() == expected); });
  CHECK(answers() == expected);
}

TEST_CASE("a commit that has no memory for a closed face's margin changes nothing") {
  const Map map = build(mesh_of(tiles_from({".....", ".....", "....."})), {.radius = 0.3});
  refuse_each_allocation([&](Ledger& ledger) {
    World world;
    if (const Status status = world.create(map, ledger.allocator()); status != PF_OK) return status;
    Query query = query_for(map, {.world = world.get()});
    Status outcome = PF_OK;
    for (const uint32_t face : {8, 3, 13}) {
      const Found before = find<Position>(query, {0.5, 1.5}, {4.5, 1.5});
      REQUIRE(world.set_face(face, false) == PF_OK);
      if (const Status status = world.commit(); status != PF_OK) {
        outcome = status;
        CHECK(find<Position>(query, {0.5, 1.5}, {4.5, 1.5}) == before);
        REQUIRE(world.commit() == PF_OK);
      }
    }
    CHECK(find<Position>(query, {0.5, 1.5}, {4.5, 1.5}).status == PF_NO_PATH);
    return outcome;
  });
}

}  // namespace pf::test
