// Kinds of fault that users have reported in other pathfinders, through every method that applies.
#include <thread>

#include "tests/runtime/api/grid_truth.hpp"
#include "tests/support/mesh_oracle.hpp"

namespace pf::test {
namespace {

using Rows = std::vector<std::string>;

Map four_moves(const Rows& rows, uint32_t cluster_size = 2,
               std::vector<compiler::Link> links = {}) {
  return build(grid_from(rows),
               {.moves = PF_MOVES_FOUR, .links = std::move(links), .cluster_size = cluster_size});
}

// Leaves out trees, whose costs have no bound, unless only statuses matter.
void with_each_method(const Map& map, const std::function<void(Query&)>& check,
                      bool with_trees = false) {
  for (const Method method : methods_of(map)) {
    if (method == PF_TREES && !with_trees) continue;
    CAPTURE(name_of(method));
    Query query = query_for(map, {.method = method});
    check(query);
  }
}

void check_partial(Query& query, Cell start, Cell goal, Cell end, double cost) {
  const Found found = find(query, start, goal, PF_CLOSEST);
  REQUIRE(found.status == PF_PARTIAL);
  CHECK(found.points.back() == end);
  CHECK(found.cost == cost);
}

void set_cell(World& world, Cell cell, uint16_t terrain) {
  REQUIRE(world.set_cells({cell, 1, 1}, terrain) == PF_OK);
  REQUIRE(world.commit() == PF_OK);
}

}  // namespace

TEST_CASE("no path squeezes between walls that touch at a corner") {
  const GridMap map = grid_from({"..##", "..##", "##..", "##.."});
  const auto check = [](Query& query) { CHECK(find(query, {0, 0}, {3, 3}).status == PF_NO_PATH); };
  with_each_method(build(map, {.cluster_size = 2}), check, true);
  with_each_method(build(map, {.moves = PF_MOVES_ANY}), check);
}

TEST_CASE("a wall inside one region is not reachable") {
  with_each_method(four_moves({"....", ".#..", "....", "...."}, 4), [](Query& query) {
    CHECK(query.reachable({0, 0}, {1, 1}) == PF_GOAL_BLOCKED);
    CHECK(find(query, {0, 0}, {3, 3}).cost == 6);
  });
}

TEST_CASE("a start in a wall has one answer, however wide the map is") {
  for (const int32_t side : {2, 100}) {
    const std::string row = std::string(side, '.') + "#" + std::string(side, '.');
    with_each_method(four_moves({row, row, row}), [&](Query& query) {
      for (const Cell goal : {Cell{0, 1}, Cell{2 * side, 1}}) {
        CHECK(find(query, {side, 1}, goal).status == PF_START_BLOCKED);
        CHECK(find(query, {side, 1}, goal, PF_STEP_OUT) ==
              Found<Cell>{PF_OK, 1.0 * side, {{side, 1}, goal}});
        CHECK(find(query, {side, 1}, goal, PF_STEP_OUT | PF_STEPS).points.size() == side + 1);
      }
      CHECK(find(query, {0, 1}, {2 * side, 1}, PF_STEP_OUT).status == PF_NO_PATH);
    });
  }
}

TEST_CASE("a partial path ends on the near side") {
  with_each_method(
      four_moves({".......", ".......", "..###..", "..#.#..", "..###..", ".......", "......."}),
      [](Query& query) {
        for (const Cell way : {Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}}) {
          check_partial(query, {3 + 3 * way.x, 3 + 3 * way.y}, {3, 3},
                        {3 + 2 * way.x, 3 + 2 * way.y}, 1);
        }
      });
}

TEST_CASE("a partial path leads to a goal that is a wall") {
  with_each_method(
      four_moves({"...#"}),
      [](Query& query) {
        check_partial(query, {0, 0}, {3, 0}, {2, 0}, 2);
        CHECK(find(query, {0, 0}, {3, 0}).status == PF_GOAL_BLOCKED);
      },
      true);
}

TEST_CASE("every pair agrees with a fresh build after each change of cells") {
  Level level{{grid_from({"..#..", "..#..", "....."})},
              {.moves = PF_MOVES_FOUR, .cluster_size = 2}};
  const Map map = level.build();
  World world = world_for(map);
  const std::vector<std::tuple<Cell, uint16_t, double>> edits{
      {{2, 2}, 0, kNever}, {{2, 0}, 100, 4}, {{2, 0}, 0, kNever}, {{2, 2}, 100, 8}};
  for (const auto& [cell, terrain, cost] : edits) {
    set_cell(world, cell, level.grounds[0].at(cell.x, cell.y) = terrain);
    const GridTruth truth(level);
    for (const Method method : {PF_AUTO, PF_HPA, PF_JPS}) {
      Query query = query_for(map, {.world = world.get(), .method = method});
      CHECK(find(query, {0, 0}, {4, 0}).cost == cost);
      for (const Cell start : truth.cells()) {
        const std::vector<double> costs = truth.costs_from(start);
        for (const Cell goal : truth.cells())
          truth.check_trip(query, is_exact(method), start, goal, truth.cost_in(costs, goal));
      }
    }
  }
}

TEST_CASE("the nearest of many copes with repeats, walls, the start itself and none") {
  const Map map = four_moves({".#....", ".#....", ".#....", "......"}, 3);
  for (const Method method : methods_of(map)) {
    Query query = query_for(map, {.method = method});
    const auto nearest = [&](const std::vector<Cell>& goals) {
      Targets targets;
      REQUIRE(targets.create(query, goals) == PF_OK);
      size_t index = 0;
      double cost = 0;
      const Status status = targets.nearest(query, {0, 0}, index, cost);
      return std::tuple(status, index, cost);
    };
    if (method == PF_TREES) {
      CHECK(std::get<Status>(nearest({{2, 0}})) == PF_UNSUPPORTED_METHOD);
      continue;
    }
    CHECK(nearest({{2, 0}, {3, 3}, {3, 3}, {1, 0}}) == std::tuple(PF_OK, size_t{1}, 6.0));
    CHECK(nearest({{2, 0}, {3, 3}, {0, 0}}) == std::tuple(PF_OK, size_t{2}, 0.0));
    CHECK(nearest({}) == std::tuple(PF_NO_PATH, size_t{0}, kNever));
  }
}

TEST_CASE("a cheap link or cheap ground is taken, even away from the goal") {
  with_each_method(four_moves({"........."}, 2, {{{0, 0}, {6, 0}, 1, true}}), [](Query& query) {
    CHECK(find(query, {2, 0}, {6, 0}) == Found<Cell>{PF_OK, 3, {{2, 0}, {0, 0}, {6, 0}}, {{2, 0}}});
    CHECK(find(query, {6, 0}, {2, 0}).cost == 4);
  });
  with_each_method(four_moves({".999.", "....."}),
                   [](Query& query) { CHECK(find(query, {0, 0}, {4, 0}).cost == 6); });
}

TEST_CASE("paths do not wobble on open ground") {
  with_each_method(build(grid_from(Rows(3, "......")), {.cluster_size = 2}), [](Query& query) {
    CHECK(find(query, {0, 1}, {5, 1}).points == std::vector<Cell>{{0, 1}, {5, 1}});
    CHECK(find(query, {5, 1}, {0, 1}).points == std::vector<Cell>{{5, 1}, {0, 1}});
    CHECK(same_cost(find(query, {0, 0}, {5, 2}).cost, 3 + 2 * std::sqrt(2)));
    CHECK(same_cost(find(query, {5, 2}, {0, 0}).cost, 3 + 2 * std::sqrt(2)));
  });
}

TEST_CASE("smoothing does not cut through a wall") {
  for (const Rows& rows : {Rows{"..#..", "....."}, Rows{".....", "..#.."}}) {
    for (const pf_moves moves : {PF_MOVES_EIGHT, PF_MOVES_FOUR, PF_MOVES_ANY}) {
      const Level level{{grid_from(rows)}, {.moves = moves}};
      const auto check = [&](Query& query) {
        const Found found = find(query, {0, 0}, {4, 1}, PF_SMOOTH);
        CHECK(found.points.size() >= 3);
        GridTruth(level).check_path(found, {0, 0}, {4, 1}, PF_SMOOTH);
      };
      with_each_method(level.build(), check, true);
    }
  }
}

TEST_CASE("one query does not spoil the next, on this thread or another") {
  const Map map = build(compiler::GraphMap{4, {{0, 1, 1}, {1, 2, 1}, {3, 2, 7}}});
  for (const Method method : methods_of(map)) {
    std::array queries{query_for(map, {.method = method}), query_for(map, {.method = method})};
    Targets targets;
    REQUIRE(targets.create(queries[0], std::array<Node, 2>{1, 2}) == PF_OK);
    const auto repeat = [&](Query& query) {
      size_t wrong = 0;
      for (int round = 0; round < 33'000; ++round) {
        std::array<double, 2> row{};
        double cost = 0;
        wrong += static_cast<size_t>(
            targets.matrix(query, std::array<Node, 1>{0}, row.data()) != PF_OK ||
            row != std::array{1.0, 2.0} || query.distance(3, 2, cost) != PF_OK || cost != 7 ||
            query.distance(3, 1, cost) != PF_NO_PATH);
      }
      CHECK(wrong == 0);
    };
    const std::jthread other([&] { repeat(queries[1]); });
    repeat(queries[0]);
  }
}

TEST_CASE("rounding at a tile seam adds no turn") {
  Tiles tiles = tiles_from({"..", ".."});
  for (Tile& tile : tiles) {
    for (Position& corner : tile) {
      const bool astray = &tile == &tiles[1] && corner.x == 1 && corner.y == 1;
      corner = {corner.x + 4999, corner.y + (astray ? 4999.0005 : 4999)};
    }
  }
  with_each_method(build(mesh_of(tiles)), [](Query& query) {
    const Found found = find<Position>(query, {4999.5, 4999.5}, {5000.5, 5000.5});
    CHECK(found.points.size() == 2);
    CHECK(std::abs(found.cost - 1.4142) < 0.001);
  });
}

TEST_CASE("no path walks through the air") {
  const Tiles floors{{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}}, {{0, 0, 3}, {4, 0, 3}, {0, 4, 3}}};
  with_each_method(build(mesh_of(floors)), [](Query& query) {
    CHECK(find<Position>(query, {1, 1, 0}, {1, 1, 3}).status == PF_NO_PATH);
    const Found found = find<Position>(query, {1, 1, 0}, {1, 1, 3}, PF_CLOSEST);
    REQUIRE(found.status == PF_PARTIAL);
    CHECK(found.points.back().height == 0);
  });
}

TEST_CASE("of tied paths the same one comes back, whatever ran before") {
  const Map map = four_moves(Rows(3, "..."));
  World world = world_for(map);
  for (const Method method : methods_of(map)) {
    Query query = query_for(map, {.world = world.get(), .method = method});
    const Found first = find(query, {0, 0}, {2, 2}, PF_STEPS);
    // A literal path makes a platform that breaks ties differently fail.
    if (method == PF_AUTO)
      CHECK(first.points == std::vector<Cell>{{0, 0}, {1, 0}, {1, 1}, {2, 1}, {2, 2}});
    set_cell(world, {1, 1}, PF_TERRAIN_BLOCKED);
    find(query, {2, 1}, {0, 1});
    set_cell(world, {1, 1}, PF_TERRAIN_PLAIN);
    CHECK(find(query, {0, 0}, {2, 2}, PF_STEPS) == first);
  }
}

}  // namespace pf::test
