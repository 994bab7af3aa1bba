#include <doctest/doctest.h>

#include "tests/runtime/world/played_world.hpp"

namespace pf::test {
namespace {

std::vector<uint8_t> saved(const rt::GridWorld& world) {
  std::vector<uint8_t> bytes(rt::save_edits(world, {}));
  REQUIRE(rt::save_edits(world, bytes) == bytes.size());
  return bytes;
}

void play(PlayedWorld& played, uint32_t seed) {
  Random random(seed);
  for (int round = 0; round < 4; ++round) played.stage_random_edits(random);
  REQUIRE(played.world.commit() == PF_OK);
}

}  // namespace

TEST_CASE("saved edits bring back the saved world, whatever has happened since") {
  for (uint32_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    PlayedWorld original(seed);
    PlayedWorld other(seed);
    play(original, seed);
    play(other, seed + 100);
    REQUIRE(rt::stage_saved_edits(original.world, saved(other.world)) == PF_OK);
    const std::vector<uint8_t> bytes = saved(original.world);
    REQUIRE(original.world.commit() == PF_OK);
    REQUIRE(saved(original.world) == saved(other.world));
    REQUIRE(rt::stage_saved_edits(original.world, bytes) == PF_OK);
    REQUIRE(original.world.commit() == PF_OK);
    Random random(seed);
    original.check(random);
  }
}

TEST_CASE("saved edits are refused if cut short, changed, or meant for another map") {
  PlayedWorld played(2);
  play(played, 2);
  const std::vector<uint8_t> bytes = saved(played.world);
  for (size_t at = 0; at < bytes.size(); ++at) {
    CAPTURE(at);
    REQUIRE(rt::stage_saved_edits(played.world, std::span(bytes).first(at)) == PF_TRUNCATED);
    std::vector<uint8_t> changed = bytes;
    changed[at] ^= 4;
    const pf_status status = rt::stage_saved_edits(played.world, changed);
    const pf_status usual = at < 4 ? PF_NOT_AN_ARTIFACT : at < 8 ? PF_WRONG_VERSION : PF_DAMAGED;
    REQUIRE((status == usual || (at >= 16 && at < 24 && status == PF_TRUNCATED)));
  }
  CHECK(played.world.staged_count() == 0);
  PlayedWorld other(7);
  CHECK(rt::stage_saved_edits(other.world, bytes) == PF_WRONG_MAP);
}

TEST_CASE("a version 1 save still opens, on its own map only") {
  const std::vector<uint8_t> bytes{
      80, 70, 87, 69, 1, 0, 0, 0, 42, 242, 83, 164, 40,  71,  44,  33, 2,   0,   0,   0, 1, 0,
      0,  0,  0,  0,  0, 0, 2, 0, 0,  0,   1,  0,   250, 0,   0,   0,  0,   0,   1,   0, 1, 0,
      3,  0,  0,  0,  0, 0, 0, 0, 0,  0,   0,  0,   194, 116, 225, 26, 233, 147, 170, 79};
  const auto open_on = [&](const char* row, rt::GridWorld& world, std::optional<LinkedGrid>& grid) {
    grid.emplace(grid_from({row, "....."}), 8).add_link({0, 0}, {4, 1}, 1);
    const rt::BaseAgent base{grid->view()};
    REQUIRE(world.create({}, {&base, 1}) == PF_OK);
    return rt::stage_saved_edits(world, bytes);
  };
  std::optional<LinkedGrid> grid;
  rt::GridWorld other;
  CHECK(open_on(".3#..", other, grid) == PF_WRONG_MAP);
  rt::GridWorld world;
  REQUIRE(open_on(".2#..", world, grid) == PF_OK);
  REQUIRE(world.commit() == PF_OK);

  std::vector<std::array<int32_t, 4>> edits;
  world.for_each_net_edit([&](const rt::NetEdit& edit) {
    edits.push_back({edit.first.x, edit.first.y, edit.length, edit.terrain});
  });
  CHECK(edits == decltype(edits){{2, 0, 1, 250}, {1, 1, 3, 0}});
  CHECK(world.agent(0).view().links[0].enabled == 0);
}

}  // namespace pf::test
