#include "runtime/grid/sight.hpp"

#include <doctest/doctest.h>

#include "runtime/grid/grid_storage.hpp"
#include "tests/support/grid_oracle.hpp"

namespace pf::test {

TEST_CASE("sight agrees with testing every square that the segment crosses") {
  for (uint32_t seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    const GridMap map = random_grid(seed, seed % 3 == 0 ? 150 : 16);
    rt::GridStorage grid;
    REQUIRE(grid.create({}, map.width, map.height, rt::Moves::kEight, map.terrain.data()));
    Random random(seed);
    for (int trip = 0; trip < 400; ++trip) {
      const pf_cell from = random_cell(map, random);
      const pf_cell to = random_cell(map, random);
      REQUIRE(rt::in_sight(grid.view().open, from, to) == sees(map, from, to));
    }
  }
}

}  // namespace pf::test
