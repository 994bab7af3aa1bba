// Grids that a game makes itself, links that come and go in play, and floors joined by stairs.
#include <set>

#include "tests/runtime/api/grid_truth.hpp"
#include "tests/runtime/api/ledger.hpp"

namespace pf::test {
namespace {

// A level of tiles with two agents, and a world over it that is edited alongside.
struct TiledLevel {
  /// Odd seeds have floors, which closed lines cut apart.
  explicit TiledLevel(uint32_t seed)
      : random(seed), side(random.between(5, seed % 4 == 1 ? 34 : 14)) {
    floors = seed % 2 == 1 ? Cell{random.between(1, 3), random.between(2, 3)} : Cell{2, 2};
    has_walls = seed % 2 == 1;
    GridMap ground{floors.x * side, floors.y * side};
    ground.terrain.resize(static_cast<size_t>(ground.width) * ground.height);
    level.grounds = {ground, ground};
    tables[0] = {0, 100, static_cast<uint16_t>(seed % 3 == 0 ? 100 : 260), 100};
    tables[1] = {0, 150, 150, static_cast<uint16_t>(seed % 5 == 0 ? 50 : 400)};
    rt::Rectangle::of_size(ground.width, ground.height).for_each([&](Cell cell) {
      const bool is_wall = has_walls && (cell.x % side == side - 1 || cell.y % side == side - 1);
      tiles.push_back(static_cast<uint8_t>(is_wall                ? 0
                                           : random.below(5) == 0 ? random.below(4)
                                                                  : 1));
      for (const int agent : {0, 1})
        level.grounds[agent].at(cell.x, cell.y) = tables[agent][tiles.back()];
    });
    level.options.moves = seed % 7 < 2 ? PF_MOVES_FOUR : PF_MOVES_EIGHT;
    level.options.agents = {{"walker", 1}, {"cart", 2}};
    stairs_only = seed % 4 == 1;
    for (uint32_t count = seed % 3 * 6; count > 0; --count) {
      links.push_back(random_link());
      set_link(static_cast<uint32_t>(links.size() - 1), links.back());
    }
  }

  Status make(Map& map, const pf_allocator& allocator = {}) const {
    const std::array<pf_grid_agent, 2> agents{{{"walker", 1}, {"cart", 2, tables[1].data()}}};
    return map.create_grid(tiles, floors.x * side, floors.y * side,
                           {allocator, level.options.moves, 0, tables[0].data(), 1}, agents, links);
  }

  Cell any_cell() { return random_cell(level.grounds[0], random); }
  pf_grid_link random_link() {
    pf_grid_link link{any_cell(), any_cell(), random.between(0, 12) / 2.0, random.below(4) == 0};
    if (has_walls && (stairs_only || random.below(8) != 0)) {
      link.to = {link.to.x / side * side + link.from.x % side,
                 link.to.y / side * side + link.from.y % side};
    }
    return link.from == link.to ? random_link() : link;
  }
  void set_link(uint32_t id, const pf_grid_link& link) {
    const auto at = [](Cell cell) { return Position{1.0 * cell.x, 1.0 * cell.y}; };
    level.options.links.resize(std::max<size_t>(level.options.links.size(), id + 1));
    level.options.links[id] = {at(link.from), at(link.to), link.cost, link.one_way != 0};
    level.links_off.erase(id);
  }

  void stage_link_edit(World& world) {
    const uint32_t kind = random.below(5);
    if (kind < 3 || added.empty()) {
      const pf_grid_link link = random_link();
      uint32_t id = 0;
      REQUIRE(world.add_grid_link(link, id) == PF_OK);
      REQUIRE((id >= links.size() && added.insert(id).second));
      return set_link(id, link);
    }
    const uint32_t id = *std::next(added.begin(), random.below(added.size()));
    const bool on = kind == 3 && random.below(2) == 0;
    REQUIRE((kind == 3 ? world.set_link(id, on) : world.remove_grid_link(id)) == PF_OK);
    if (kind == 4) added.erase(id);
    if (on) {
      level.links_off.erase(id);
    } else {
      level.links_off.insert(id);
    }
  }
  /// One of these may knock through a wall between floors.
  void stage_edits(World& world) {
    for (int count = random.between(0, 7); count > 0; --count) stage_link_edit(world);
    for (int count = random.between(0, 2); count > 0; --count) {
      const Cell cell = any_cell();
      const auto terrain = static_cast<uint16_t>(random.below(3) * 100);
      REQUIRE(world.set_cells({cell, 1, 1}, terrain) == PF_OK);
      for (GridMap& ground : level.grounds) ground.at(cell.x, cell.y) = terrain;
    }
  }

  Random random;
  int32_t side;
  Cell floors{};
  bool has_walls = false;
  bool stairs_only = false;
  std::array<std::array<uint16_t, 256>, 2> tables{};
  std::vector<uint8_t> tiles;
  std::vector<pf_grid_link> links;
  std::set<uint32_t> added;
  Level level;
};

// The baked and the edited level round a link's cost in different units.
bool near(double a, double b) { return a == b || std::abs(a - b) < 5e-3; }

// The range may reach through a wall to another floor.
void check_range(const GridTruth& truth, const std::vector<double>& best, Query& query, Cell start,
                 Cell goal) {
  double least = kNever;
  for (const Cell cell : truth.cells()) {
    if (std::hypot(cell.x - goal.x, cell.y - goal.y) <= 3.5 && truth.open(cell))
      least = std::min(least, truth.cost_in(best, cell));
  }
  Path path;
  (void)query.path_to(start, within(3.5, goal), {}, path);
  REQUIRE(near(path.cost, least));
}

void check_against_dijkstra(TiledLevel& tiled, uint32_t agent, Queries& queries, Flow& flow) {
  const GridTruth truth(tiled.level, agent);
  const Cell start = truth.pick(tiled.random);
  if (truth.ends_status(start, start) != PF_OK) return;
  const std::vector<double> best = truth.costs_from(start);
  REQUIRE(flow.compute(std::array{start}, INFINITY, PF_FLOW_OUTWARD) == PF_OK);
  for (int trip = 0; trip < 12; ++trip) {
    const Cell goal = truth.pick(tiled.random);
    if (truth.ends_status(start, goal) != PF_OK) continue;
    const double cost = truth.cost_in(best, goal);
    pf_flow_step step;
    (void)flow.at(goal, step);
    REQUIRE(near(step.cost, cost));
    if (agent == 0) check_range(truth, best, queries[0].second, start, goal);
    for (auto& [method, query] : queries) {
      CAPTURE(name_of(method));
      const Found found = find(query, start, goal);
      if (found.status == PF_UNSUPPORTED_METHOD && method >= PF_CANONICAL_ASTAR &&
          method <= PF_BOUNDED_JPS)
        continue;
      REQUIRE(found.status == (cost == kNever ? PF_NO_PATH : PF_OK));
      REQUIRE(query.reachable(start, goal) == found.status);
      REQUIRE((near(found.cost, cost) || (!is_exact(method) && found.cost > cost)));
      for (const pf_link_use use : found.links)
        REQUIRE(truth.link_cost(use.link, found.points[use.point - 1], found.points[use.point]) <
                kNever);
    }
  }
}

std::vector<Found<Cell>> some_paths(const Map& map, const World& world, uint32_t seed) {
  Random random(seed);
  const GridMap shape{map.info().width, map.info().height};
  std::vector<Found<Cell>> paths;
  for (const Method method : {PF_AUTO, PF_HPA}) {
    Query query = query_for(map, {.world = world.get(), .agent = seed / 2 % 2, .method = method});
    for (int trip = 0; trip < 10; ++trip) {
      const Cell start = random_cell(shape, random);
      paths.push_back(find(query, start, random_cell(shape, random)));
    }
  }
  return paths;
}

}  // namespace

TEST_CASE("queries that were made first follow links as they come and go, and take no memory") {
  for (uint32_t seed = 0; seed < seeds(60); ++seed) {
    CAPTURE(seed);
    TiledLevel tiled(seed);
    Map map;
    REQUIRE(tiled.make(map) == PF_OK);
    World world = world_for(map);
    Ledger ledger;
    const uint32_t agent = seed / 4 % 2;
    Queries queries = queries_for(map, {ledger.allocator(), world.get(), agent});
    Flow flow;
    REQUIRE(flow.create(map, {ledger.allocator(), world.get(), agent}) == PF_OK);
    Flow repaired;
    const std::array goals{tiled.any_cell(), tiled.any_cell()};
    REQUIRE(repaired.create(map, {ledger.allocator(), world.get(), agent}) == PF_OK);
    REQUIRE(repaired.compute(goals) == PF_OK);
    const size_t calls = ledger.calls;
    for (int round = 0; round < 10; ++round) {
      CAPTURE(round);
      check_against_dijkstra(tiled, agent, queries, flow);
      tiled.stage_edits(world);
      REQUIRE(world.commit() == PF_OK);
      REQUIRE(repaired.advance() == PF_OK);
      REQUIRE(flow.compute(goals) == PF_OK);
      std::vector<double> fresh_costs(tiled.tiles.size());
      std::vector<double> repaired_costs(tiled.tiles.size());
      REQUIRE(flow.write(fresh_costs.data(), nullptr) == PF_OK);
      REQUIRE(repaired.write(repaired_costs.data(), nullptr) == PF_OK);
      REQUIRE(repaired_costs == fresh_costs);
    }
    CHECK(ledger.calls == calls);
  }
}

TEST_CASE(
    "a grid made in play equals the baked one, and a save or a snapshot gives the same paths") {
  for (uint32_t seed = 0; seed < seeds(16); ++seed) {
    CAPTURE(seed);
    TiledLevel tiled(seed);
    tiled.level.options.indexes = {Index::kHpa};
    const Map baked = tiled.level.build();
    Map map;
    REQUIRE(tiled.make(map) == PF_OK);
    CHECK(std::string(map.agent_name(1)) == "cart");
    CHECK(map.info().link_count == baked.info().link_count);
    CHECK(some_paths(map, {}, seed) == some_paths(baked, {}, seed));
    World world = world_for(map);
    World loaded = world_for(baked);
    World snapshot;
    REQUIRE(snapshot.create_snapshot(world) == PF_OK);
    for (int round = 0; round < 6; ++round) {
      tiled.stage_edits(world);
      REQUIRE(world.commit() == PF_OK);
      if (round % 3 == 1) continue;
      REQUIRE(loaded.load(saved(world)) == PF_OK);
      REQUIRE(loaded.commit() == PF_OK);
      REQUIRE(snapshot.update_snapshot() == PF_OK);
      CHECK(saved(loaded) == saved(world));
      CHECK(saved(snapshot) == saved(world));
      const std::vector paths = some_paths(map, world, seed);
      CHECK(some_paths(baked, loaded, seed) == paths);
      CHECK(some_paths(map, snapshot, seed) == paths);
    }
  }
}

TEST_CASE("making a grid, adding links and taking a snapshot survive each refused allocation") {
  refuse_each_allocation([](Ledger& ledger) {
    TiledLevel tiled(7);
    tiled.links.clear();
    Map map;
    World world;
    World snapshot;
    Status status = tiled.make(map, ledger.allocator());
    if (status == PF_OK) status = world.create(map, ledger.allocator());
    if (status == PF_OK) status = snapshot.create_snapshot(world, ledger.allocator());
    uint32_t id = 0;
    for (int count = 0; status == PF_OK && count < 5; ++count)
      status = world.add_grid_link(tiled.random_link(), id);
    if (status == PF_OK) status = world.set_cells({{1, 1}, 2, 2}, 300);
    if (status != PF_OK) return status;
    const std::vector<std::byte> unedited = saved(world);
    const auto try_twice = [&](const World& changed, auto change) {
      if (change() == PF_OK) return;
      status = PF_OUT_OF_MEMORY;
      REQUIRE(saved(changed) == unedited);
      REQUIRE(change() == PF_OK);
    };
    try_twice(world, [&] { return world.commit(); });
    try_twice(snapshot, [&] { return snapshot.update_snapshot(); });
    REQUIRE(saved(snapshot) == saved(world));
    if (status != PF_OK) REQUIRE(some_paths(map, snapshot, 0) == some_paths(map, world, 0));
    return status;
  });
}

TEST_CASE("a world fills all its room for links, and refuses more") {
  TiledLevel tiled(2);
  Map map;
  REQUIRE(tiled.make(map) == PF_OK);
  World world;
  REQUIRE(world.create_with(map, {.link_capacity = 600}) == PF_OK);
  Queries queries = queries_for(map, {.world = world.get()});
  Flow flow;
  REQUIRE(flow.create(map, {.world = world.get()}) == PF_OK);
  uint32_t id = 0;
  for (int count = 0; count < 600; ++count) {
    const pf_grid_link link = tiled.random_link();
    REQUIRE(world.add_grid_link(link, id) == PF_OK);
    tiled.set_link(id, link);
  }
  CHECK(world.add_grid_link(tiled.random_link(), id) == PF_TOO_MANY_LINKS);
  REQUIRE(world.commit() == PF_OK);
  for (int start = 0; start < 10; ++start) check_against_dijkstra(tiled, 0, queries, flow);
  World small;
  REQUIRE(small.create_with(map, {.link_capacity = 599}) == PF_OK);
  CHECK(small.load(saved(world)) == PF_TOO_MANY_LINKS);
  REQUIRE(small.commit() == PF_OK);
  CHECK(small.commit_count() == 0);
}

TEST_CASE("an added link is listed, read back and logged, and a bad one is refused") {
  Map map;
  const std::array<pf_grid_link, 1> own{{{{0, 0}, {1, 1}, 1}}};
  const std::vector<uint8_t> tiles(64, 1);
  CHECK(map.create_grid(tiles, 8, 8, {}, std::array{pf_grid_agent{.size = 9}}) == PF_BAD_ARGUMENT);
  CHECK(map.create_grid(tiles, 8, 1, {}, {}, own) == PF_OUT_OF_BOUNDS);
  REQUIRE(map.create_grid(tiles, 8, 8, {}, {}, own) == PF_OK);
  World world = world_for(map);
  uint32_t id = 0;
  CHECK(world.add_grid_link({{0, 0}, {8, 0}, 1}, id) == PF_OUT_OF_BOUNDS);
  CHECK(world.add_grid_link({{2, 2}, {2, 2}, 1}, id) == PF_BAD_ARGUMENT);
  CHECK(world.add_grid_link({{0, 0}, {2, 2}, NAN}, id) == PF_BAD_ARGUMENT);
  CHECK(world.remove_grid_link(0) == PF_BAD_ARGUMENT);
  REQUIRE(world.add_grid_link({{0, 3}, {7, 5}, 2.5, 1}, id) == PF_OK);
  CHECK(id == 1);
  pf_grid_link link{};
  CHECK(world.get_grid_link(id, link) == PF_BAD_ARGUMENT);
  REQUIRE(world.commit() == PF_OK);
  REQUIRE(world.get_grid_link(id, link) == PF_OK);
  CHECK((link.to == Cell{7, 5} && link.cost == 2.5 && link.one_way == 1));
  std::array<pf_edit, 2> edits{};
  size_t count = 0;
  REQUIRE(world.list_edits(edits, count) == PF_OK);
  CHECK((count == 1 && edits[0].kind == PF_EDIT_GRID_LINK && edits[0].index == id));
  REQUIRE(world.remove_grid_link(id) == PF_OK);
  CHECK(world.set_link(id, true) == PF_BAD_ARGUMENT);
  REQUIRE(world.commit() == PF_OK);
  std::array<pf_rectangle, 2> changes{};
  REQUIRE(world.list_changes(1, changes, count) == PF_OK);
  CHECK((count == 2 && changes[0].corner == Cell{7, 5} && changes[1].corner == Cell{0, 3}));
  CHECK(saved(world) == saved(world_for(map)));
}

TEST_CASE("stairs to other floors do not widen a search across one floor") {
  constexpr int32_t kSide = 60;
  const auto expanded = [](int32_t floor_count, Method method) {
    std::vector<uint8_t> tiles(static_cast<size_t>(kSide) * kSide * floor_count, 1);
    std::vector<pf_grid_link> stairs;
    for (int32_t top = kSide; top < kSide * floor_count; top += kSide) {
      std::fill_n(&tiles[static_cast<size_t>(top - 1) * kSide], kSide, 0);
      for (int32_t x = 3; x < kSide; x += 5) stairs.push_back({{x, top - 20}, {x, top + 40}, 2});
    }
    Map map;
    REQUIRE(map.create_grid(tiles, kSide, kSide * floor_count, {}, {}, stairs) == PF_OK);
    Query query = query_for(map, {.method = method});
    CHECK(find(query, Cell{1, 1}, Cell{55, 50}).links.empty());
    return query.report().expanded;
  };
  for (const Method method : {PF_ASTAR, PF_BLOCK_ASTAR})
    CHECK(expanded(8, method) <= expanded(1, method));
}

}  // namespace pf::test
