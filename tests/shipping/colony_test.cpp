#include "docs/examples/colony/colony.hpp"

#include <doctest/doctest.h>

namespace pf::test {
namespace {

void play_seconds(colony::Game& game, int seconds) {
  for (int tick = 0; tick < seconds * colony::kTicksPerSecond; ++tick) game.tick();
}

std::vector<Cell> places_in(const colony::Game& game) {
  std::vector<Cell> places = game.state().wolves;
  for (const colony::Settler& settler : game.state().settlers) places.push_back(settler.at);
  return places;
}

}  // namespace

TEST_CASE("the sample game's settlers do all their jobs, and never walk into a wall") {
  colony::Game game(160, 100, 3);
  const colony::State& state = game.state();
  for (int tick = 0; tick < 20 * colony::kTicksPerSecond; ++tick) {
    const colony::State before = state;
    game.tick();
    for (size_t index = 0; index < state.settlers.size(); ++index) {
      const auto is_open = [&](Cell cell) { return colony::kTerrain[before.land.at(cell)] != 0; };
      // One that a tree has grown over may step out by any way.
      if (is_open(before.settlers[index].at)) REQUIRE(is_open(state.settlers[index].at));
    }
  }
  CHECK(state.tally.chopped > 50);
  CHECK(state.tally.hauled > 50);
  CHECK(state.tally.built > 20);
  CHECK(state.tally.paths_cut > 0);
  CHECK(state.tally.paths_asked == 20 * 100);

  std::vector<uint16_t> terrain(state.land.tiles.size());
  REQUIRE(game.world().get_cells({{0, 0}, 160, 160}, terrain) == PF_OK);
  CHECK(std::ranges::equal(terrain, state.land.tiles, {}, {},
                           [](uint8_t tile) { return colony::kTerrain[tile]; }));
}

TEST_CASE("a loaded sample game plays on exactly as the one that was saved") {
  colony::Game first(160, 100, 4);
  colony::Game second(160, 100, 4);
  play_seconds(first, 5);
  play_seconds(second, 2);
  second.load(first.save());
  play_seconds(first, 5);
  play_seconds(second, 5);
  CHECK(first.state().tally == second.state().tally);
  CHECK(places_in(first) == places_in(second));
  CHECK(first.save().edits == second.save().edits);
}

}  // namespace pf::test
