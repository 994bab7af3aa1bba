#include "docs/examples/questions.hpp"

#include <doctest/doctest.h>

#include "docs/examples/errands.hpp"
#include "pf/compiler/compile.hpp"
#include "tests/support/grid_oracle.hpp"
#include "tests/support/temp_folder.hpp"

namespace pf::test {
namespace {

/// Two rooms, joined by a door at 8,0. With 4 moves, costs can be counted by eye.
struct Rooms {
  Rooms() {
    std::vector<std::string> rows(8, "........#.......");
    rows[0][8] = '.';
    const compiler::BuildOptions options{
        .indexes = std::set{compiler::Index::kHierarchy},
        .moves = PF_MOVES_FOUR,
        .agents = {{"scout", 1}, {"tank", 2}},
        .links = {{.from = {0, 0}, .to = {0, 6}, .cost = 1, .one_way = true}}};
    compiler::replace_file(file, compile(grid_from(rows), options).bytes);
    REQUIRE(map.open(file.c_str()) == PF_OK);
    REQUIRE(query.create(map) == PF_OK);
  }

  TempFolder folder;
  std::filesystem::path file = folder.path() / "level.pfa";
  Map map;
  Query query;
  std::array<Cell, 16> points{};
  Path path{};
};

TEST_CASE_FIXTURE(Rooms, "the manual's errands end beside their targets, and go round danger") {
  CHECK(errands::go_to_work(query, {3, 4}, {{8, 3}, 1, 3}, points, path) == PF_OK);
  CHECK(path.cost == 4);
  CHECK(errands::get_a_shot(query, {7, 3}, {9, 3}, points, path) == PF_OK);
  CHECK(path.cost == 5);
  TargetSet trees;
  Cell tree{};
  REQUIRE((trees.create(map) == PF_OK && trees.add({8, 7}) == PF_OK && trees.add({8, 2}) == PF_OK));
  CHECK(errands::claim_tree(query, trees, {3, 4}, points, path, tree) == PF_OK);
  CHECK((tree == Cell{8, 2} && trees.size() == 1));
  std::vector<uint16_t> danger(128);
  REQUIRE(errands::avoid_fire(query, danger, 2, 3) == PF_OK);
  CHECK(query.path({1, 0}, {3, 0}, points, path) == PF_OK);
  CHECK(path.cost == 6);
}

TEST_CASE_FIXTURE(Rooms, "the manual's path examples find their paths") {
  const std::vector<Cell> first = questions::first_path(file.c_str());
  REQUIRE(first.size() > 2);
  CHECK((first.front().x == 3 && first.back().x == 14));

  CHECK(questions::stops_short(query, {3, 4}, {8, 4}, points, path));
  CHECK(path.cost == 4);

  REQUIRE(questions::switch_to_astar(map, query) == PF_OK);
  CHECK(questions::search_in_slices(query, {3, 4}, {14, 7}, points, path) == PF_OK);
  CHECK(path.cost == 22);
  CHECK(questions::search_in_slices(query, {3, 4}, {8, 4}, points, path, PF_CLOSEST) == PF_PARTIAL);
  CHECK((path.cost == 4 && points[path.count - 1] == Cell{7, 4}));

  REQUIRE(query.path({1, 0}, {0, 7}, points, path) == PF_OK);
  int jumped = 0;
  questions::plan_jumps(query, points,
                        [&](uint32_t /*link*/, Cell from, Cell to) { jumped += to.y - from.y; });
  CHECK(jumped == 6);

  REQUIRE(questions::create_for_tank(map, query) == PF_OK);
  CHECK(query.reachable({3, 4}, {13, 4}) == PF_NO_PATH);
}

TEST_CASE_FIXTURE(Rooms, "the manual's batch and flow examples give the right costs") {
  const std::array<Cell, 2> goals{{{9, 0}, {5, 4}}};
  size_t nearest = 0;
  std::vector<double> costs;
  CHECK(questions::survey_mines(query, goals, std::array{Cell{3, 4}}, nearest, costs) == PF_OK);
  CHECK(nearest == 1);
  CHECK(costs == std::vector<double>{10, 2});

  std::vector<Cell> ends;
  const auto set_off = [&](size_t, std::span<const Cell> steps) { ends.push_back(steps.back()); };
  CHECK(questions::route_units(query, std::array{Cell{8, 4}, Cell{3, 4}}, goals, points, set_off) ==
        PF_OK);
  CHECK(ends == std::vector{goals[1]});

  Cell unit{3, 4};
  CHECK(questions::step_to_exit(map, goals, unit) == PF_OK);
  CHECK((unit.x == 4 && unit.y == 4));

  Flow flow;
  REQUIRE(flow.create(map) == PF_OK);
  REQUIRE(questions::find_range(flow, unit) == PF_OK);
  pf_flow_step step{};
  CHECK(flow.at({7, 1}, step) == PF_OK);
  CHECK(flow.at({7, 0}, step) == PF_NO_PATH);
}

}  // namespace
}  // namespace pf::test
