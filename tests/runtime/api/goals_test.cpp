#include <algorithm>

#include "tests/runtime/api/edited_level.hpp"

namespace pf::test {
namespace {

// A random goal, and the cells that meet it by the words of pf.h.
class Wish {
 public:
  Wish(const Level& level, uint32_t agent, const Map& map, Random& random)
      : ground_(level.grounds[agent]),
        size_(level.options.agents.empty()
                  ? 1
                  : static_cast<int32_t>(level.options.agents[agent].size)) {
    const GridTruth truth(level, agent);
    goal.kind = static_cast<pf_goal_kind>(random.below(4));
    goal.flags = random.below(3) == 0 ? PF_GOAL_SIDES_ONLY : 0;
    sides_only_ = goal.flags != 0 || level.options.moves == PF_MOVES_FOUR;
    const auto any_cell = [&] { return truth.cells()[random.below(truth.cells().size())]; };
    if (has_cells()) {
      goal.cells = {truth.pick(random), random.between(1, 4), random.between(1, 4)};
      goal.range = random.below(24) / 2.0;
      for (int32_t at = 0; at < goal.cells.width * goal.cells.height; ++at)
        targets.push_back({goal.cells.corner.x + at % goal.cells.width,
                           goal.cells.corner.y + at / goal.cells.width});
      return;
    }
    REQUIRE(set_.create(map) == PF_OK);
    for (uint32_t count = random.below(8); count > 0; --count) {
      const Cell added = any_cell();
      const Cell removed = count % 3 == 0 ? added : any_cell();
      REQUIRE((set_.add(added) == PF_OK && set_.remove(removed) == PF_OK));
      std::erase(targets, added);
      targets.push_back(added);
      std::erase(targets, removed);
    }
    REQUIRE(set_.size() == targets.size());
    goal = goal.kind == PF_TO_SET ? any_of(set_, goal.flags) : any_of(targets, goal.flags);
  }

  bool has_cells() const { return goal.kind == PF_TO_BESIDE || goal.kind == PF_TO_WITHIN; }
  int32_t squared_gap(Cell place, Cell target) const {
    const int32_t dx = target.x - std::clamp(target.x, place.x, place.x + size_ - 1);
    const int32_t dy = target.y - std::clamp(target.y, place.y, place.y + size_ - 1);
    return dx * dx + dy * dy;
  }
  bool reaches(Cell place, Cell target) const {
    const int32_t gap = squared_gap(place, target);
    if (goal.kind == PF_TO_WITHIN) return gap <= goal.range * goal.range;
    const bool must_stand_on =
        goal.kind != PF_TO_BESIDE &&
        is_open(ground_, {target.x - ground_.origin.x, target.y - ground_.origin.y});
    return gap <= (must_stand_on ? 0 : sides_only_ ? 1 : 2);
  }
  /// Zero where the goal is met, and otherwise the square of the distance to it.
  int32_t shortfall(Cell place) const {
    int32_t least = INT32_MAX;
    for (const Cell target : targets)
      least = std::min(least, reaches(place, target) ? 0 : std::max(squared_gap(place, target), 1));
    return least;
  }

  Goal goal{};
  std::vector<Cell> targets;

 private:
  GridMap ground_;
  int32_t size_;
  bool sides_only_;
  TargetSet set_;
};

void check_wish(Query& query, const GridTruth& truth, const Wish& wish, Cell start,
                uint32_t flags) {
  INFO("kind ", wish.goal.kind, " from ", start, " flags ", flags);
  const std::vector<double> costs = truth.costs_from(start);
  std::pair best(INT32_MAX, kNever);
  for (const Cell cell : truth.cells()) {
    const std::pair offered(wish.shortfall(cell), truth.cost_in(costs, cell));
    if (offered.second < kNever && (offered.first == 0 || (flags & PF_CLOSEST) != 0))
      best = std::min(best, offered);
  }
  Path path;
  (void)query.path_to(start, wish.goal, {}, path, flags);
  const Found found = finish(query);
  const Status ends = truth.ends_status(start, start);
  REQUIRE(found.status == (ends != PF_OK           ? ends
                           : best.second == kNever ? PF_NO_PATH
                           : best.first == 0       ? PF_OK
                                                   : PF_PARTIAL));
  REQUIRE(same_cost(found.cost, best.second));
  Cell target{};
  REQUIRE(query.reached_target(target) == (found.status == PF_OK ? PF_OK : PF_NO_PATH));
  if (found.points.empty()) return;
  truth.check_path(found, start, found.points.back(), flags);
  CHECK(wish.shortfall(found.points.back()) == best.first);
  if (found.status == PF_OK) {
    CHECK(std::ranges::count(wish.targets, target) == 1);
    CHECK(wish.reaches(found.points.back(), target));
  }
  for (Status status = query.begin_to(start, wish.goal, flags); status == PF_IN_PROGRESS;)
    status = query.advance(1);
  CHECK(finish(query) == found);
}

// Returns the level that the layer stands for. Its agent is one cell wide.
Level with_layer(Level level, std::vector<uint16_t>& extra, pf_cost_layer& layer, Random& random) {
  GridMap& ground = level.grounds[0];
  const Cell corner = random.below(2) == 0 ? Cell{0, 0} : random_cell(ground, random);
  const int32_t width = ground.width - corner.x;
  const int32_t height = random.between(1, ground.height - corner.y);
  extra.assign(static_cast<size_t>(width + 3) * height, 0);
  layer = {extra.data(),
           {{corner.x + ground.origin.x, corner.y + ground.origin.y}, width, height},
           size_t{3} + width};
  for (int32_t at = 0; at < width * height; ++at) {
    const uint32_t dice = random.below(40);
    const auto added = static_cast<uint16_t>(dice < 3    ? uint32_t{PF_LAYER_CLOSED}
                                             : dice == 3 ? 65500
                                             : dice < 20 ? 25 * dice
                                                         : 0);
    extra[at / width * layer.row_length + at % width] = added;
    auto& terrain = ground.at(corner.x + at % width, corner.y + at / width);
    terrain = terrain == 0 || added == PF_LAYER_CLOSED
                  ? 0
                  : static_cast<uint16_t>(std::min(terrain + added, 65535));
  }
  level.costed_agents.insert(0);
  return level;
}

}  // namespace

TEST_CASE("a path to an area is the cheapest to any cell that meets it, by every exact method") {
  for (uint32_t seed = 0; seed < seeds(90); ++seed) {
    CAPTURE(seed);
    const Level base = Level::random(seed);
    EditedLevel level(base);
    Random random(seed);
    for (uint32_t edits = base.options.moves == PF_MOVES_ANY ? 0 : seed % 3 * 4; edits > 0; --edits)
      level.edit(random, false);
    const uint32_t agent = random.below(base.grounds.size());
    const GridTruth truth(level.now, agent);
    for (const Method method : {PF_AUTO, PF_ASTAR, PF_BLOCK_ASTAR}) {
      if (!level.map.supports(method, agent)) continue;
      CAPTURE(name_of(method));
      Query query =
          query_for(level.map, {.world = level.world.get(), .agent = agent, .method = method});
      for (int round = 0; round < 6; ++round) {
        const Wish wish(level.now, agent, level.map, random);
        check_wish(query, truth, wish, truth.pick(random),
                   wish.has_cells() && round % 2 == 0 ? PF_CLOSEST : 0);
      }
    }
  }
}

TEST_CASE("a list of scattered targets takes no more search than a set of them") {
  Map map;
  REQUIRE(map.create_grid(std::vector<uint8_t>(size_t{400} * 400, 1), 400, 400) == PF_OK);
  Query query = query_for(map, {.method = PF_BLOCK_ASTAR});
  const std::array<Cell, 3> cells{{{0, 0}, {399, 399}, {40, 380}}};
  TargetSet set;
  REQUIRE(set.create(map) == PF_OK);
  for (const Cell cell : cells) REQUIRE(set.add(cell) == PF_OK);
  const auto blocks_for = [&](const Goal& goal) {
    Path path;
    CHECK(query.path_to({40, 350}, goal, {}, path) == PF_SHORT_BUFFER);
    CHECK(path.cost == 30);
    return query.report().expanded;
  };
  CHECK(blocks_for(any_of(cells)) <= blocks_for(any_of(set)));
}

TEST_CASE("labels answer for a small area that lies far off, until edits get in their way") {
  std::array<int, 2> counts_by_searching{};
  for (uint32_t seed = 0; seed < seeds(12); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    GridMap ground{120, 12};
    for (int cell = 0; cell < 120 * 12; ++cell)
      ground.terrain.push_back(random.below(8) == 0             ? 0
                               : seed % 3 == 0 && cell % 7 == 0 ? 250
                                                                : 100);
    const Map map = build(ground, {.indexes = std::set{Index::kLabels}});
    World world = world_for(map);
    Query query = query_for(map, {.world = world.get()});
    Query search = query_for(map, {.world = world.get(), .method = PF_BLOCK_ASTAR});
    for (int round = 0; round < 30; ++round) {
      const Cell start{random.between(0, 9), random.between(0, 11)};
      const Cell target{random.between(100, 119), random.between(0, 11)};
      const Goal goal =
          round % 2 == 0 ? beside({target, 1, 1}) : within(1, target, PF_GOAL_IN_SIGHT);
      const uint32_t flags = round % 3 == 0 ? PF_CLOSEST | PF_STEP_OUT : 0;
      const bool has_begun = query.begin_to(start, goal, flags) == PF_IN_PROGRESS;
      const Cell edited = round % 4 == 0 ? target : random_cell(ground, random);
      REQUIRE(world.set_cells({edited, 1, 1}, round % 10 == 9 ? 100 : 0) == PF_OK);
      REQUIRE(world.commit() == PF_OK);
      if (!has_begun) (void)query.begin_to(start, goal, flags);
      (void)query.advance(UINT64_MAX);
      const Found found = finish(query);
      Path best;
      (void)search.path_to(start, goal, {}, best, flags);
      REQUIRE((found.cost == best.cost || found.cost == doctest::Approx(best.cost)));
      if (found.status != PF_OK || flags != 0) continue;
      CHECK(search.walkable(found.points) == PF_OK);
      ++counts_by_searching[query.report().expanded > 0 ? 1 : 0];
    }
  }
  CHECK(std::ranges::min(counts_by_searching) > 5);
}

TEST_CASE(
    "a range in sight is not met from behind a wall, and a blocked target does not hide itself") {
  const Map map = build(grid_from({".....", "..#..", "..#.#", "..#.."}));
  Query query = query_for(map);
  std::array<Cell, 8> points{};
  Path path;
  CHECK(query.path_to({1, 2}, within(3, {4, 2}), points, path) == PF_OK);
  CHECK(path.cost == 0);
  CHECK(query.path_to({1, 2}, within(3, {4, 2}, PF_GOAL_IN_SIGHT), points, path) == PF_OK);
  CHECK(path.cost == 4);
  CHECK(points[path.count - 1] == Cell{3, 0});

  const Map walled = build(grid_from({"#...", "....", "####", "...."}));
  CHECK(query_for(walled).path_to({3, 3}, within(9, {0, 0}, PF_GOAL_IN_SIGHT), points, path) ==
        PF_NO_PATH);
}

TEST_CASE("a path to an area may first step out of a wall, and a malformed goal is refused") {
  const Map map = build(grid_from({".#..#"}));
  const Map other = build(grid_from({".#..#"}));
  Query query = query_for(map);
  std::array<Cell, 8> points{};
  Path path;
  CHECK(query.path_to({1, 0}, beside({{4, 0}, 1, 1}), points, path) == PF_START_BLOCKED);
  CHECK(query.path_to({1, 0}, beside({{4, 0}, 1, 1}), points, path, PF_STEP_OUT) == PF_OK);
  CHECK(path.cost == 2);
  TargetSet set;
  REQUIRE(set.create(other) == PF_OK);
  CHECK(set.add({5, 0}) == PF_OUT_OF_BOUNDS);
  for (const Goal& goal : {beside({{4, 0}, 0, 1}), within(-1, {0, 0}), within(NAN, {0, 0}),
                           within(1, {0, 0}, 4), any_of(set)})
    CHECK(query.path_to({0, 0}, goal, points, path) == PF_BAD_ARGUMENT);
  CHECK(query.path_to({0, 0}, any_of(points), points, path, PF_CLOSEST) == PF_BAD_ARGUMENT);
}

TEST_CASE("a query with a layer answers as if the map had those costs") {
  for (uint32_t seed = 0; seed < seeds(90); ++seed) {
    CAPTURE(seed);
    EditedLevel level(Level::random(seed, false));
    Random random(seed);
    for (uint32_t edits = seed % 2 * 4; edits > 0; --edits) level.edit(random, false);
    std::vector<uint16_t> extra;
    pf_cost_layer layer{};
    const GridTruth truth(with_layer(level.now, extra, layer, random));
    Query query = query_for(level.map, {.world = level.world.get()});
    REQUIRE(query.set_layer(layer) == PF_OK);
    const std::vector<Cell> goals{truth.pick(random), truth.pick(random), truth.pick(random)};
    Targets targets;
    REQUIRE(targets.create(query, goals) == PF_OK);
    for (int round = 0; round < 3; ++round) {
      const Cell start = truth.pick(random);
      const std::vector<double> costs = truth.costs_from(start);
      std::vector<double> best;
      for (const Cell goal : goals) {
        best.push_back(truth.cost_in(costs, goal));
        const Found found = find(query, start, goal, PF_STEPS);
        REQUIRE(same_cost(found.cost, best.back()));
        CHECK(query.reachable(start, goal) == found.status);
        if (found.status != PF_OK) continue;
        truth.check_path(found, start, goal, PF_STEPS);
        const Found smooth = find(query, start, goal, PF_SMOOTH | PF_STEPS);
        truth.check_path(smooth, start, goal, PF_STEPS);
        CHECK(same_cost(smooth.cost, found.cost));
        CHECK(query.walkable(smooth.points) == PF_OK);
      }
      if (truth.open(start)) check_targets(query, targets, start, best);
      const Wish wish(level.now, 0, level.map, random);
      check_wish(query, truth, wish, start, wish.has_cells() ? PF_CLOSEST : 0);
    }
    REQUIRE(query.clear_layer() == PF_OK);
    const GridTruth plain(level.now);
    const Cell start = plain.pick(random);
    plain.check_trip(query, true, start, goals[0],
                     plain.cost_in(plain.costs_from(start), goals[0]));
  }
}

TEST_CASE("a layer that is malformed, or that the method cannot read, is refused") {
  const Map map = build(grid_from({"...."}));
  const std::array<uint16_t, 4> extra{0, PF_LAYER_CLOSED, 0, 0};
  Query query = query_for(map);
  CHECK(query.set_layer({}) == PF_BAD_ARGUMENT);
  CHECK(query.set_layer({extra.data(), {{1, 0}, 4, 1}}) == PF_BAD_ARGUMENT);
  CHECK(query.set_layer({extra.data(), {}, 3}) == PF_BAD_ARGUMENT);
  REQUIRE(query.set_layer({extra.data()}) == PF_OK);
  CHECK(query.walkable(std::array{Cell{0, 0}, Cell{3, 0}}) == PF_NO_PATH);
  CHECK(find(query, {0, 0}, {1, 0}).status == PF_GOAL_BLOCKED);
  CHECK(find(query, {0, 0}, {3, 0}, PF_CLOSEST).points == std::vector{Cell{0, 0}});
  for (const Method method : methods_of(map)) {
    Query named = query_for(map, {.method = method});
    REQUIRE(named.set_layer({extra.data()}) == PF_OK);
    CHECK(find(named, {0, 0}, {3, 0}).status == (method == PF_AUTO || method == PF_BLOCK_ASTAR
                                                     ? PF_NO_PATH
                                                 : is_baked(method) ? PF_STALE_INDEX
                                                                    : PF_UNSUPPORTED_METHOD));
  }
}

}  // namespace pf::test
