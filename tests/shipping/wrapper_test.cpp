#include <doctest/doctest.h>

#include <array>
#include <vector>

#include "pf/compiler/compile.hpp"
#include "pf/pf.hpp"

namespace game_with_its_own_equality {

// As a program written before pf.hpp had one might.
constexpr bool operator==(pf_position a, pf_position b) { return a.x == b.x && a.y == b.y; }
static_assert(pf::Position{1, 2, 3} == pf::Position{1, 2, 4});

}  // namespace game_with_its_own_equality

namespace pf::test {

TEST_CASE("the library has the header's version") { CHECK(pf_version() == PF_VERSION); }

TEST_CASE("points compare by every coordinate, in standard containers too") {
  CHECK(std::vector<Cell>{{1, 2}} == std::vector<Cell>{{1, 2}});
  CHECK((Cell{1, 2} != Cell{0, 2} && Cell{1, 2} != Cell{1, 0}));
  CHECK(Position{1, 2, 3} == Position{1, 2, 3});
  for (const Position other : {Position{0, 2, 3}, {1, 0, 3}, {1, 2, 0}})
    CHECK(other != Position{1, 2, 3});
}

TEST_CASE("a span that is one item short is refused, and one that just fits is used") {
  const std::vector<uint8_t> tiles{1, 1, 0, 1, 1};  // Two rows of two, three bytes apart.
  Map map;
  CHECK(map.create_grid(std::span(tiles).first(4), 2, 2, {.row_bytes = 3}) == PF_BAD_ARGUMENT);
  REQUIRE(map.create_grid(tiles, 2, 2, {.moves = PF_MOVES_FOUR, .row_bytes = 3}) == PF_OK);

  World world;
  const std::array<uint16_t, 2> terrain{300, 300};
  REQUIRE(world.create(map) == PF_OK);
  CHECK(world.stamp_cells({{0, 0}, 1, 2}, std::span(terrain).first(1)) == PF_BAD_ARGUMENT);
  CHECK(world.stamp_cells({{0, 0}, 1, 2}, terrain) == PF_OK);

  Query query;
  Targets targets;
  const std::array<Cell, 2> corners{{{0, 0}, {1, 1}}};
  std::vector<double> costs(4);
  REQUIRE(query.create(map) == PF_OK);
  REQUIRE(targets.create(query, corners) == PF_OK);
  CHECK(targets.matrix(query, corners, std::span(costs).first(3)) == PF_SHORT_BUFFER);
  CHECK(targets.matrix(query, corners, costs) == PF_OK);
  CHECK(costs == std::vector<double>{0, 2, 2, 0});

  Flow flow;
  std::array<uint8_t, 4> directions{};
  REQUIRE(flow.create(map) == PF_OK);
  REQUIRE(flow.compute(std::span(corners).first(1)) == PF_OK);
  CHECK(flow.write(std::span(costs).first(3), directions) == PF_SHORT_BUFFER);
  CHECK(flow.write(costs, std::span(directions).first(3)) == PF_SHORT_BUFFER);
  CHECK(flow.write(costs, {}) == PF_OK);
  CHECK(flow.write({}, directions) == PF_OK);
  CHECK((costs == std::vector<double>{0, 1, 1, 2} && directions[0] == PF_AT_GOAL));
}

TEST_CASE("a map opens from a span of either kind of byte") {
  const std::vector<uint8_t> bytes = compiler::compile(compiler::GraphMap{2, {{0, 1, 4}}}).bytes;
  Map map;
  CHECK(map.open(bytes) == PF_OK);
  CHECK(map.open(std::as_bytes(std::span(bytes))) == PF_OK);
  CHECK(map.open(std::span(bytes).first(bytes.size() - 1)) == PF_TRUNCATED);
}

}  // namespace pf::test
