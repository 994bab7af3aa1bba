// What searches and flow fields do when commits come while they work.
#include <algorithm>

#include "tests/runtime/api/edited_level.hpp"

namespace pf::test {
namespace {

// Many blocks, with so few walls that diagonal paths meet their corners.
Level wide_level(uint32_t seed) {
  Level level = Level::random(seed, false);
  if (seed % 3 == 0) return level;
  Random random(seed);
  GridMap map = grid_from(std::vector(64, std::string(64, '.')));
  map.origin = level.grounds[0].origin;
  for (uint32_t walls = random.below(300); walls > 0; --walls)
    map.terrain[random.below(map.terrain.size())] = 0;
  if (seed % 2 == 0) add_random_terrain(map, seed);
  if (std::max(level.grounds[0].width, level.grounds[0].height) > 64) level.options.links.clear();
  level.grounds.assign(level.grounds.size(), map);
  return level;
}

std::pair<std::vector<double>, std::vector<uint8_t>> contents_of(const Flow& flow, size_t count) {
  std::pair contents{std::vector<double>(count), std::vector<uint8_t>(count)};
  REQUIRE(flow.write(contents.first, contents.second) == PF_OK);
  return contents;
}

}  // namespace

TEST_CASE("a flow field that is repaired in slices equals a fresh one") {
  for (uint32_t seed = 0; seed < seeds(60); ++seed) {
    CAPTURE(seed);
    EditedLevel level(wide_level(seed));
    Random random(seed);
    level.edit(random, false);
    const GridTruth first(level.now);
    const std::vector<Cell>& cells = first.cells();
    const std::vector goals{cells[0], cells[random.below(cells.size())]};
    const double limit = seed % 4 == 1 ? 30 : kNever;
    const uint32_t flags = seed % 5 < 2 ? PF_FLOW_OUTWARD : 0;
    std::vector<uint16_t> extra(cells.size());
    Flow flow;
    Flow fresh;
    for (Flow* each : {&flow, &fresh}) {
      REQUIRE(each->create(level.map, {.world = level.world.get()}) == PF_OK);
      if (seed % 2 == 1) REQUIRE(each->set_layer({extra.data()}) == PF_OK);
    }
    REQUIRE(flow.begin(goals, limit, flags) == PF_IN_PROGRESS);
    for (int round = 0; round < 60; ++round) {
      CAPTURE(round);
      level.edit(random, round % 3 == 0);
      if (seed % 2 == 1) {
        const size_t at = random.below(cells.size());
        extra[at] = round % 2 == 0 ? PF_LAYER_CLOSED : 300;
        REQUIRE(flow.touch({cells[at], 1, 1}) == PF_OK);
      }
      REQUIRE(fresh.compute(goals, limit, flags) == PF_OK);
      const Cell cell = cells[random.below(cells.size())];
      pf_flow_step wanted{};
      const Status status = fresh.at(cell, wanted);
      const auto check_if_readable = [&] {
        pf_flow_step step{};
        const Status early = flow.at(cell, step);
        if (early == PF_IN_PROGRESS || early == PF_WORLD_CHANGED) return;
        REQUIRE((early == status && step.cost == wanted.cost && step.next == wanted.next));
      };
      check_if_readable();
      if (flow.advance(random.below(2) == 0 ? 24 : UINT64_MAX) == PF_OK)
        REQUIRE(contents_of(flow, cells.size()) == contents_of(fresh, cells.size()));
      check_if_readable();
    }
    if (flags == 0 || limit != kNever || seed % 2 == 1) continue;
    const GridTruth truth(level.now);
    const std::array best{truth.costs_from(goals[0]), truth.costs_from(goals[1])};
    const std::vector<double> costs = contents_of(fresh, cells.size()).first;
    for (size_t at = 0; at < cells.size(); ++at)
      REQUIRE(same_cost(costs[at], std::min(best[0][at], best[1][at])));
  }
}

TEST_CASE(
    "a search in slices ends with a path of the last world, though every slice has a commit") {
  for (uint32_t seed = 0; seed < seeds(45); ++seed) {
    CAPTURE(seed);
    EditedLevel level(wide_level(seed));
    Random random(seed);
    level.edit(random, true);
    for (const Method method : {PF_AUTO, PF_ASTAR, PF_BLOCK_ASTAR, PF_HPA}) {
      CAPTURE(name_of(method));
      Query query = query_for(level.map, {.world = level.world.get(), .method = method});
      const GridTruth before(level.now);
      const Cell start = before.pick(random);
      const Cell goal = before.pick(random);
      const bool to_area = seed % 4 == 0;
      Status status = to_area ? query.begin_to(start, within(0, goal)) : query.begin(start, goal);
      for (int slices = 0; status == PF_IN_PROGRESS; ++slices) {
        REQUIRE(slices < 200);
        level.edit(random, slices % 2 == 0);
        status = query.advance(1);
      }
      if (status == PF_OK) level.edit(random, false);
      const Found found = finish(query);
      const GridTruth truth(level.now);
      const double best = truth.cost_in(truth.costs_from(start), goal);
      REQUIRE((found.status == PF_OK) == (best < kNever));
      if (best == kNever) continue;
      truth.check_path(found, start, goal, 0);
      CHECK((same_cost(found.cost, best) || (method == PF_HPA && found.cost > best)));
    }
  }
}

TEST_CASE("a commit far from a search or a flow field costs it no work") {
  const Map map = build(grid_from(std::vector(40, std::string(200, '2'))));
  World world = world_for(map);
  int32_t edits = 0;
  const auto edit_far_away = [&] {
    REQUIRE(world.set_cells({{199, edits++ % 40}, 1, 1}, PF_TERRAIN_BLOCKED) == PF_OK);
    REQUIRE(world.commit() == PF_OK);
  };
  Query query = query_for(map, {.world = world.get()});
  const auto count_slices = [&](bool with_commits) {
    int slices = 0;
    for (Status status = query.begin({0, 0}, {100, 30}); status == PF_IN_PROGRESS; ++slices) {
      if (with_commits) edit_far_away();
      status = query.advance(1);
    }
    return slices;
  };
  edit_far_away();
  CHECK(count_slices(true) == count_slices(false));

  Flow flow;
  REQUIRE(flow.create(map, {.world = world.get()}) == PF_OK);
  REQUIRE(flow.compute(std::array{Cell{0, 0}}, 40) == PF_OK);
  edit_far_away();
  pf_flow_step step{};
  CHECK(flow.at({3, 0}, step) == PF_OK);
  REQUIRE(world.set_cells({{1, 0}, 1, 1}, PF_TERRAIN_BLOCKED) == PF_OK);
  REQUIRE(world.commit() == PF_OK);
  CHECK(flow.at({3, 0}, step) == PF_WORLD_CHANGED);
  CHECK(flow.write(nullptr, nullptr) == PF_WORLD_CHANGED);
}

TEST_CASE("a commit that changes nothing leaves a finished path as it was") {
  const Map map = build(grid_from({"#.#.", "###."}), {.links = {{{1, 0}, {3, 0}, 2, true}}});
  World world = world_for(map);
  Query query = query_for(map, {.world = world.get()});
  const auto close = [&] {
    REQUIRE(world.set_cells({{3, 1}, 1, 1}, PF_TERRAIN_BLOCKED) == PF_OK);
    REQUIRE(world.commit() == PF_OK);
  };
  close();
  const Found found = find(query, {0, 0}, {3, 0}, PF_STEP_OUT);
  REQUIRE(found.points.size() == 3);
  close();
  CHECK(finish(query) == found);
}

TEST_CASE("HPA* keeps a prefix that it gave out, and says so when a commit blocks it") {
  const Map map = build(grid_from(std::vector(40, std::string(900, '2'))));
  World world = world_for(map);
  Query query = query_for(map, {.world = world.get(), .method = PF_HPA});
  const auto block = [&](pf_rectangle cells) {
    REQUIRE(world.set_cells(cells, PF_TERRAIN_BLOCKED) == PF_OK);
    REQUIRE(world.commit() == PF_OK);
  };
  block({{20, 0}, 1, 30});
  REQUIRE(query.begin({0, 0}, {899, 0}) == PF_IN_PROGRESS);
  REQUIRE(query.advance(1) == PF_IN_PROGRESS);
  const std::vector<Cell> prefix = finish(query).points;
  SUBCASE("beyond the prefix") {
    block({{500, 0}, 1, 39});
    REQUIRE(query.advance(UINT64_MAX) == PF_OK);
    const std::vector<Cell> whole = finish(query).points;
    CHECK(std::equal(prefix.begin(), prefix.end(), whole.begin()));
    CHECK(query.walkable(whole) == PF_OK);
  }
  SUBCASE("on the prefix") {
    block({prefix.back(), 1, 1});
    CHECK(query.advance(1) == PF_WORLD_CHANGED);
  }
}

TEST_CASE(
    "beginning with PF_CLOSEST towards a tree searches nothing, and a set may change meanwhile") {
  const Map map = build(grid_from(std::vector(40, std::string(200, '2'))));
  World world = world_for(map);
  REQUIRE(world.set_cells({{190, 20}, 1, 1}, PF_TERRAIN_BLOCKED) == PF_OK);
  REQUIRE(world.commit() == PF_OK);
  Query query = query_for(map, {.world = world.get()});
  REQUIRE(query.begin({0, 20}, {190, 20}, PF_CLOSEST) == PF_IN_PROGRESS);
  CHECK(query.report().expanded == 0);
  CHECK(query.advance(8) == PF_IN_PROGRESS);
  CHECK(query.advance(UINT64_MAX) == PF_PARTIAL);
  CHECK(finish(query).points.back() == Cell{189, 20});

  TargetSet trees;
  REQUIRE((trees.create(map) == PF_OK && trees.add({190, 20}) == PF_OK));
  REQUIRE(query.begin_to({0, 20}, any_of(trees)) == PF_IN_PROGRESS);
  REQUIRE(query.advance(80) == PF_IN_PROGRESS);
  REQUIRE(trees.add({2, 20}) == PF_OK);
  CHECK(query.advance(UINT64_MAX) == PF_OK);
  CHECK(finish(query).cost == 4);
}

}  // namespace pf::test
