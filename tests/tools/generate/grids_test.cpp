#include "tools/generate/grids.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "tests/support/grid_oracle.hpp"

namespace pf::test {
namespace {

using namespace compiler;

ptrdiff_t open_count(const GridMap& map) { return std::ranges::count(map.terrain, kPlain); }

bool is_one_island(const GridMap& map) {
  return std::ranges::count_if(dijkstra_costs(map, 4, {0, 0}),
                               [](double cost) { return std::isfinite(cost); }) == open_count(map);
}

}  // namespace

TEST_CASE("noise blocks exactly the share asked for") {
  CHECK(open_count(generate_noise(50, 20, 0.2, 1)) == 800);
  CHECK(open_count(generate_noise(7, 3, 0, 1)) == 21);
  CHECK(open_count(generate_noise(7, 3, 1, 1)) == 0);
}

TEST_CASE("rooms and mazes of any size can be walked all over") {
  for (uint32_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const int32_t width = random.between(1, 30);
    const int32_t height = random.between(1, 30);
    const int32_t side = random.between(1, 9);
    CHECK(is_one_island(generate_rooms(width, height, side, seed)));
    CHECK(is_one_island(generate_maze(width, height, side, seed)));
  }
}

TEST_CASE("a maze has one way between any two places") {
  const GridMap map = generate_maze(41, 31, 1, 5);
  ptrdiff_t joins = 0;
  for (int32_t y = 0; y < map.height; ++y) {
    for (int32_t x = 0; x < map.width; ++x) {
      if (is_open(map, {x, y})) joins += is_open(map, {x + 1, y}) + is_open(map, {x, y + 1});
    }
  }
  CHECK(joins == open_count(map) - 1);
}

TEST_CASE("four walls in five between rooms have a door") {
  const auto doors = static_cast<double>(open_count(generate_rooms(159, 159, 3, 1))) - 40 * 40 * 9;
  CHECK(doors / (2 * 40 * 39) == doctest::Approx(0.8).epsilon(0.02));
}

TEST_CASE("a seed stands for one map") {
  CHECK(generate_maze(30, 30, 2, 1).terrain == generate_maze(30, 30, 2, 1).terrain);
  CHECK(generate_maze(30, 30, 2, 1).terrain != generate_maze(30, 30, 2, 2).terrain);
  CHECK(generate_rooms(30, 30, 4, 1).terrain != generate_rooms(30, 30, 4, 2).terrain);
  CHECK(generate_noise(30, 30, 0.3, 1).terrain != generate_noise(30, 30, 0.3, 2).terrain);
}

}  // namespace pf::test
