#include "runtime/grid/held_path.hpp"

#include <doctest/doctest.h>

#include "runtime/grid/links.hpp"
#include "runtime/grid/steps.hpp"
#include "tests/support/linked_grid.hpp"

namespace pf::test {

TEST_CASE("a held path passes exactly when its steps can be walked, and at the same costs") {
  std::array<int, 3> outcomes{};
  for (uint32_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    const int moves = seed % 3 == 0 ? 4 : 8;
    GridMap map = random_grid(seed, 20);
    const LinkedGrid base(map, moves);
    Random random(seed);
    if (seed % 2 == 0) add_random_terrain(map, seed);
    map.terrain[random.below(map.terrain.size())] = compiler::kBlocked;
    const LinkedGrid now(map, moves);
    for (int trip = 0; trip < 50; ++trip) {
      const std::array ends{random_cell(map, random), random_cell(map, random)};
      std::vector steps(1 + rt::step_count(now.view().moves, ends[0], ends[1]), ends[0]);
      rt::write_steps(now.view().moves, ends[0], ends[1], steps.data() + 1);
      const bool walkable = walk_cost(map, moves, steps).has_value();
      bool same = walkable;
      for (size_t at = 0; at + 1 < steps.size(); ++at) {
        const auto step = std::span(steps).subspan(at, 2);
        same &= walk_cost(map, moves, step) == walk_cost(base.map(), moves, step);
      }
      REQUIRE(rt::is_walkable(now.view(), ends) == walkable);
      REQUIRE(rt::is_walkable(now.view(), steps) == walkable);
      REQUIRE(rt::costs_as_before(base.view(), now.view(), ends) == same);
      ++outcomes[static_cast<int>(walkable) + static_cast<int>(same)];
    }
  }
  CHECK(std::ranges::min(outcomes) > 100);
}

TEST_CASE("a held path needs a link that is switched on, and every point on the map") {
  LinkedGrid grid(grid_from({".#."}), 8);
  const std::array<pf_cell, 2> jump{{{0, 0}, {2, 0}}};
  grid.add_link({0, 0}, {2, 0}, 1, false);
  CHECK(!rt::is_walkable(grid.view(), jump));
  grid.add_link({0, 0}, {2, 0}, 3);
  CHECK(rt::is_walkable(grid.view(), jump));
  CHECK(!rt::is_walkable(grid.view(), std::array<pf_cell, 2>{{{0, 0}, {0, -70000}}}));
}

}  // namespace pf::test
