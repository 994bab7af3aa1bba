#include <doctest/doctest.h>

#include <set>

#include "pf/pf.hpp"
#include "tests/runtime/world/played_world.hpp"

namespace pf::test {
namespace {

std::set<uint32_t> cells_that_differ(const rt::GridView& before, const rt::GridView& now) {
  std::set<uint32_t> cells;
  for (uint32_t cell = 0; cell < now.cell_count(); ++cell) {
    if (before.terrain_at(now.cell_at(cell)) != now.terrain_at(now.cell_at(cell)))
      cells.insert(cell);
  }
  for (size_t index = 0; index < now.links.size(); ++index) {
    const rt::GridLink& link = now.links[index];
    if (link.enabled != before.links[index].enabled)
      cells.insert({now.cell_number(link.from), now.cell_number(link.to)});
  }
  return cells;
}

}  // namespace

TEST_CASE("the log holds exactly the places that a commit changed") {
  for (uint32_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    PlayedWorld played(seed);
    const size_t agent = played.agent_count() - 1;
    Random random(seed);
    for (uint64_t commits = 0; commits < 8; ++commits) {
      const LinkedGrid before = played.fresh(agent);
      played.stage_random_edits(random);
      REQUIRE(played.world.commit() == PF_OK);
      std::set<uint32_t> logged;
      REQUIRE(played.world.agent(agent).for_each_change_since(commits, [&](rt::Rectangle cells) {
        cells.for_each([&](pf_cell cell) { logged.insert(before.view().cell_number(cell)); });
      }));
      REQUIRE(logged == cells_that_differ(before.view(), played.fresh(agent).view()));
    }
  }
}

TEST_CASE("a game reads cells and changes, and gets the whole map once they are forgotten") {
  Map map;
  World world;
  REQUIRE(map.create_grid(std::vector<uint8_t>(600, 1), 30, 20) == PF_OK);
  REQUIRE(world.create(map) == PF_OK);
  std::array<pf_rectangle, 2> changes{};
  size_t count = 0;
  const auto only_change_since = [&](uint64_t since) {
    REQUIRE(world.list_changes(since, changes, count) == PF_OK);
    REQUIRE(count == 1);
    const auto [corner, width, height] = changes[0];
    return std::array{corner.x, corner.y, width, height};
  };
  REQUIRE(world.set_cells({{2, 3}, 4, 5}, 250) == PF_OK);
  REQUIRE(world.commit() == PF_OK);
  CHECK(only_change_since(0) == std::array{2, 3, 4, 5});
  std::array<uint16_t, 2> terrain{};
  CHECK(world.get_cells({{1, 3}, 2, 1}, terrain) == PF_OK);
  CHECK(terrain == std::array<uint16_t, 2>{100, 250});
  CHECK(world.get_cells({{29, 3}, 2, 1}, terrain) == PF_OUT_OF_BOUNDS);
  CHECK(world.get_cell({0, 0}, terrain[0], PF_EVERY_AGENT) == PF_BAD_ARGUMENT);

  REQUIRE(world.set_cells({{9, 9}, 2, 2}, PF_TERRAIN_BLOCKED) == PF_OK);
  REQUIRE(world.restore_cells({{9, 9}, 2, 2}, 0) == PF_OK);
  REQUIRE(world.commit() == PF_OK);
  CHECK(world.list_changes(1, {}, count) == PF_OK);
  CHECK(world.list_changes(0, {}, count) == PF_SHORT_BUFFER);
  CHECK(world.list_changes(3, changes, count) == PF_BAD_ARGUMENT);

  for (uint16_t cost = 1; cost <= rt::ChangeLog::kCapacity; ++cost) {
    REQUIRE(world.set_cells({{7, 7}, 1, 1}, cost) == PF_OK);
    REQUIRE(world.commit() == PF_OK);
  }
  CHECK(only_change_since(0) == std::array{0, 0, 30, 20});
  CHECK(only_change_since(world.commit_count() - 1) == std::array{7, 7, 1, 1});
  CHECK(world.list_changes(1, {}, count) == PF_SHORT_BUFFER);
  CHECK(count == rt::ChangeLog::kCapacity);
}

}  // namespace pf::test
