#include <algorithm>

#include "tests/runtime/api/batches.hpp"
#include "tests/runtime/api/edited_level.hpp"

namespace pf::test {
namespace {

Queries queries_in(const EditedLevel& level, uint32_t agent) {
  return queries_for(level.map, {.world = level.world.get(), .agent = agent});
}

// Returns how many answers a baked index refused.
size_t check_trips(const GridTruth& truth, Queries& queries, Random& random) {
  size_t stale = 0;
  for (int trip = 0; trip < 4; ++trip) {
    const Cell start = truth.pick(random);
    const Cell goal = truth.pick(random);
    const double best = truth.cost_in(truth.costs_from(start), goal);
    for (auto& [method, query] : queries) {
      CAPTURE(name_of(method));
      const Status status = find(query, start, goal).status;
      if (status == PF_STALE_INDEX && is_baked(method)) {
        ++stale;
      } else if (status == PF_UNSUPPORTED_METHOD) {
        CHECK((method > PF_ASTAR && method <= PF_BOUNDED_JPS && truth.has_terrain()));
      } else {
        truth.check_trip(query, is_exact(method), start, goal, best);
      }
    }
  }
  for (auto& [method, query] : queries) {
    CAPTURE(name_of(method));
    check_batches<Cell>(query, random, kEveryFlag, [&] { return truth.pick(random); });
  }
  return stale;
}

std::vector<pf_edit> edits_of(const World& world) {
  size_t count = 0;
  const Status status = world.list_edits({}, count);
  CHECK(status == (count == 0 ? PF_OK : PF_SHORT_BUFFER));
  std::vector<pf_edit> edits(count);
  REQUIRE(world.list_edits(edits, count) == PF_OK);
  return edits;
}

void replay(const std::vector<pf_edit>& edits, World& world) {
  for (const pf_edit& edit : edits) {
    REQUIRE((edit.kind == PF_EDIT_LINK
                 ? world.set_link(edit.index, edit.value != 0)
                 : world.set_cells(edit.cells, static_cast<uint16_t>(edit.value), edit.index)) ==
            PF_OK);
  }
  REQUIRE(world.commit() == PF_OK);
}

}  // namespace

TEST_CASE(
    "after random edits each method is right or refuses by name, and undoing restores paths") {
  size_t stale = 0;
  for (uint32_t seed = 0; seed < seeds(50); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Level start = Level::random(seed, false);
    if (seed % 5 == 3) start.options.indexes = {Index::kHierarchy};
    if (seed % 5 == 4) start.options.indexes = {Index::kHpa};
    EditedLevel level(start);
    level.world = world_for(level.map);
    const std::vector<std::byte> untouched = saved(level.world);
    const uint32_t agent = random.below(level.now.grounds.size());
    Queries queries = queries_in(level, agent);
    for (int edit = 0; edit < 6; ++edit) {
      CAPTURE(edit);
      level.edit(random, seed % 3 != 0);
      stale += check_trips(GridTruth(level.now, agent), queries, random);
    }

    REQUIRE(level.world.load(untouched) == PF_OK);
    REQUIRE(level.world.commit() == PF_OK);
    CHECK(edits_of(level.world).empty());
    const GridTruth truth(level.base, agent);
    for (auto& [method, query] : queries) {
      Query fresh = query_for(level.map, {.agent = agent, .method = method});
      const Cell from = truth.pick(random);
      const Cell to = truth.pick(random);
      CHECK(find(query, from, to) == find(fresh, from, to));
    }
  }
  CHECK(stale > 0);
}

TEST_CASE("listed edits and saved edits both bring another world to the same state") {
  for (uint32_t seed = 0; seed < seeds(20); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    EditedLevel level(Level::random(seed, false));
    for (int edit = 0; edit < 8; ++edit) level.edit(random, false);
    const std::vector<std::byte> bytes = saved(level.world);
    World listed = world_for(level.map);
    replay(edits_of(level.world), listed);
    CHECK(saved(listed) == bytes);

    Level rebuilt = level.base;
    rebuilt.options.indexes = {Index::kHpa};
    EditedLevel other(rebuilt);
    other.edit(random, false);
    REQUIRE(other.world.load(bytes) == PF_OK);
    REQUIRE(other.world.commit() == PF_OK);
    const auto agent = static_cast<uint32_t>(level.now.grounds.size() - 1);
    Queries queries = queries_in(other, agent);
    check_trips(GridTruth(level.now, agent), queries, random);
  }
}

TEST_CASE("an edit shows only in its own world, and only once it is committed") {
  const Map map = build(grid_from({"..."}));
  World world = world_for(map);
  const World other = world_for(map);
  Query query = query_for(map, {.world = world.get()});
  const std::vector<Cell> held = find(query, {0, 0}, {2, 0}).points;
  REQUIRE(world.set_cells({{1, 0}, 1, 1}, PF_TERRAIN_BLOCKED) == PF_OK);
  CHECK(query.walkable(held) == PF_OK);
  REQUIRE(world.commit() == PF_OK);
  CHECK(query.walkable(held) == PF_NO_PATH);
  CHECK(query.sight({0, 0}, {2, 0}) == PF_NO_PATH);
  CHECK(query_for(map, {.world = other.get()}).walkable(held) == PF_OK);
}

TEST_CASE("reachability needs no search where links go both ways") {
  const Map map = build(grid_from({"..#.."}), {.links = {{{1, 0}, {3, 0}}}});
  World world = world_for(map);
  REQUIRE(world.set_cells({{0, 0}, 1, 1}, 50) == PF_OK);
  REQUIRE(world.commit() == PF_OK);
  Query query = query_for(map, {.world = world.get(), .method = PF_LABELS});
  CHECK(find(query, {0, 0}, {4, 0}).status == PF_STALE_INDEX);
  CHECK(query.reachable({0, 0}, {4, 0}) == PF_OK);
}

TEST_CASE("a world refuses what its map does not have") {
  const Map map = build(grid_from({"...", "..."}));
  World world = world_for(map);
  CHECK(world.set_cells({{2, 0}, 2, 1}, 0) == PF_OUT_OF_BOUNDS);
  CHECK(world.set_cells({{2, 0}, INT32_MAX, 1}, 0) == PF_OUT_OF_BOUNDS);
  CHECK(world.set_cells({{0, 0}, 0, 1}, 0) == PF_BAD_ARGUMENT);
  CHECK(world.set_cells({{0, 0}, 1, 1}, 0, 1) == PF_BAD_ARGUMENT);
  CHECK(world.set_link(0, false) == PF_BAD_ARGUMENT);
  CHECK(world.set_face(0, false) == PF_BAD_ARGUMENT);
  const Map other = build(grid_from({"...", "..#"}));
  CHECK(world.load(saved(world_for(other))) == PF_WRONG_MAP);
  REQUIRE(world.commit() == PF_OK);
  CHECK(edits_of(world).empty());
  CHECK(Query().create(other, {.world = world.get()}) == PF_BAD_ARGUMENT);
  CHECK(World().create(build(grid_from({".."}), {.moves = PF_MOVES_ANY})) == PF_UNSUPPORTED_METHOD);
}

}  // namespace pf::test
