// A few edits must neither slow nor change the queries that they have nothing to do with.
#include "tests/runtime/api/asking.hpp"

namespace pf::test {
namespace {

GridMap field_with_walls() {
  GridMap map = grid_from(std::vector(200, std::string(200, '.')));
  for (int32_t at = 20; at < 150; ++at) map.at(60, at) = map.at(at + 40, 170) = compiler::kBlocked;
  return map;
}

void commit_cell(World& world, Cell cell, uint16_t terrain) {
  REQUIRE(world.set_cells({cell, 1, 1}, terrain) == PF_OK);
  REQUIRE(world.commit() == PF_OK);
}

}  // namespace

TEST_CASE("a far cell of any cost changes neither a path nor the work that it takes") {
  for (const std::set<Index>& indexes : {std::set{Index::kLabels}, std::set<Index>{}}) {
    const Map map = build(field_with_walls(), {.indexes = indexes});
    World world = world_for(map);
    Query query = query_for(map, {.world = world.get()});
    for (const uint32_t flags : {0U, uint32_t{PF_SMOOTH}}) {
      commit_cell(world, {199, 199}, PF_TERRAIN_PLAIN);
      const Found<Cell> before = find(query, {10, 90}, {130, 31}, flags);
      const uint64_t expanded = query.report().expanded;
      for (const uint16_t terrain : std::array<uint16_t, 3>{1, 50, 300}) {
        commit_cell(world, {199, 199}, terrain);
        CHECK(find(query, {10, 90}, {130, 31}, flags) == before);
        CHECK(query.report().expanded == expanded);
      }
    }
  }
}

TEST_CASE("one cheap cell hardly widens block A*") {
  const Map map = build(field_with_walls(), {.indexes = std::set<Index>{}});
  World world = world_for(map);
  Query query = query_for(map, {.world = world.get(), .method = PF_BLOCK_ASTAR});
  REQUIRE(find(query, {70, 8}, {190, 8}).cost == 120);
  const uint64_t expanded = query.report().expanded;
  commit_cell(world, {199, 199}, 1);
  CHECK(find(query, {70, 8}, {190, 8}).cost == 120);
  CHECK(query.report().expanded <= 2 * expanded);
}

TEST_CASE("auto is exact after each of a few single cells changes") {
  size_t kept = 0;
  for (uint32_t seed = 0; seed < seeds(90); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    GridMap ground = random_grid(seed, 60);
    if (seed % 4 == 3) add_random_terrain(ground, seed);
    const int moves = seed % 5 == 0 ? 4 : 8;
    const std::array<std::set<Index>, 3> indexes{{{Index::kLabels}, {Index::kHierarchy}, {}}};
    const Map map = build(ground, {.indexes = indexes[seed % 3],
                                   .moves = moves == 4 ? PF_MOVES_FOUR : PF_MOVES_EIGHT});
    World world = world_for(map);
    Query query = query_for(map, {.world = world.get()});
    for (int edit = 0; edit < 5; ++edit) {
      const Cell cell = random_cell(ground, random);
      ground.at(cell.x, cell.y) = std::array<uint16_t, 4>{1, 60, 100, 250}[random.below(4)];
      commit_cell(world, cell, ground.at(cell.x, cell.y));
      const Cell start = random_cell(ground, random);
      const std::vector<double> best = dijkstra_costs(ground, moves, start);
      for (int trip = 0; trip < 25; ++trip) {
        const Cell goal = random_cell(ground, random);
        const Found<Cell> found = find(query, start, goal, PF_STEPS);
        REQUIRE(same_cost(found.cost, best[goal.y * ground.width + goal.x]));
        if (found.status != PF_OK) continue;
        REQUIRE(same_cost(walk_cost(ground, moves, found.points).value(), found.cost));
        kept += query.report().expanded == 0 ? 1 : 0;
      }
    }
  }
  CHECK(std::cmp_greater(kept, seeds(300)));
}

TEST_CASE("the nearest target is found in any order with a small capacity") {
  const Map map = build(field_with_walls(), {.indexes = std::set<Index>{}});
  Query query = query_for(map, {.node_capacity = 64});
  std::vector<Cell> cells{{199, 199}, {150, 3}, {12, 10}};
  for (size_t turn = 0; turn < cells.size(); ++turn) {
    Targets targets;
    REQUIRE(targets.create(query, cells) == PF_OK);
    size_t index = 0;
    double cost = 0;
    REQUIRE(targets.nearest(query, Cell{10, 10}, index, cost) == PF_OK);
    CHECK((cells[index] == Cell{12, 10} && cost == 2));
    std::ranges::rotate(cells, cells.begin() + 1);
  }
}

TEST_CASE("a default query takes no more than 12 bytes a cell") {
  size_t bytes = 0;
  const pf_allocator counting{.allocate =
                                  [](void* user, size_t size) {
                                    *static_cast<size_t*>(user) += size;
                                    return std::malloc(size);
                                  },
                              .release = [](void*, void* memory, size_t) { std::free(memory); },
                              .user = &bytes};
  const std::vector<uint8_t> tiles(size_t{512} * 512, 1);
  Map map;
  REQUIRE(map.create_grid(tiles.data(), 512, 512) == PF_OK);
  const World world = world_for(map);
  const Query query = query_for(map, {.allocator = counting, .world = world.get()});
  CHECK(bytes <= 12 * tiles.size());
}

}  // namespace pf::test
