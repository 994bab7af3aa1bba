#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "pf/compiler/verify.hpp"
#include "tests/runtime/step_rules/rule_truth.hpp"
#include "tests/support/seeds.hpp"

namespace pf::test {
namespace {

using compiler::Index;

bool alike(double a, double b) { return a == b || std::abs(a - b) <= 1e-6 * std::min(a, b); }

std::vector<uint8_t> build(RuleTruth& truth) {
  truth.options.indexes = {Index::kLabels, Index::kHierarchy, Index::kHpa};
  if (truth.options.links.empty() && truth.map.no_entry.empty())
    truth.options.indexes->insert(Index::kTrees);
  truth.options.compress = false;
  truth.options.threads = 1;
  return compile(truth.map, truth.options).bytes;
}

uint32_t every_method_of(const Map& map) {
  uint32_t methods = 0;
  for (int method = 0; method < PF_METHOD_COUNT; ++method)
    methods |= map.supports(static_cast<Method>(method)) ? 1U << method : 0;
  return methods;
}

// Asks one query every kind of question, and holds the answers to the truth.
class Examiner {
 public:
  Examiner(RuleTruth& truth, const Map& map, const World& world, const pf_allocator& allocator = {})
      : truth_(truth), methods_(every_method_of(map)), has_world_(world.get() != nullptr) {
    REQUIRE(query_.create(map, {allocator, world.get(), 0, PF_AUTO, methods_}) == PF_OK);
    REQUIRE(flow_.create(map, {allocator, world.get()}) == PF_OK);
  }

  void examine() {
    const std::optional<Cell> start = truth_.any_place();
    if (!start) return;
    const std::vector<double> best = truth_.costs(*start);
    std::vector<Cell> goals(8);
    for (Cell& goal : goals) goal = truth_.any_place().value_or(*start);
    for (int method = 0; method < PF_METHOD_COUNT; ++method) {
      if (query_.use(static_cast<Method>(method)) != PF_OK) continue;
      CAPTURE(method);
      for (const Cell goal : goals)
        check_path(static_cast<Method>(method), *start, goal, best[truth_.number(goal)]);
    }
    REQUIRE(query_.use(PF_AUTO) == PF_OK);
    check_targets(*start, goals, best);
    check_closest(*start, truth_.any_cell(), best);
    check_flow(*start, best, PF_FLOW_OUTWARD);
    check_flow(*start, truth_.costs(*start, true), 0);
    check_range(*start, truth_.any_cell(), best);
    check_layer(*start, goals);
  }

  std::vector<int32_t> steps_between(Method method, Cell start, Cell goal) {
    REQUIRE(query_.use(method) == PF_OK);
    find(start, goal, PF_STEPS);
    std::vector<int32_t> numbers;
    for (const Cell cell : found()) numbers.insert(numbers.end(), {cell.x, cell.y});
    return numbers;
  }

 private:
  Status find(Cell start, Cell goal, uint32_t flags) {
    return query_.path(start, goal, points_, path_, flags);
  }
  std::span<const Cell> found() const { return std::span(points_).first(path_.count); }
  const compiler::Link* link_to(size_t point) const {
    const pf_query_report report = query_.report();
    for (const pf_link_use& use : std::span(report.links, report.link_count)) {
      if (use.point == point) return &truth_.options.links[use.link];
    }
    return nullptr;
  }

  void check_steps(Cell start, Cell goal) {
    REQUIRE(truth_.number(found().front()) == truth_.number(start));
    REQUIRE(truth_.number(found().back()) == truth_.number(goal));
    double walked = 0;
    for (size_t next = 1; next < path_.count; ++next)
      walked +=
          link_to(next) ? link_to(next)->cost : truth_.step_cost(points_[next - 1], points_[next]);
    REQUIRE(alike(walked, path_.cost));
    REQUIRE(query_.walkable(found()) == PF_OK);
  }

  void check_waypoints() {
    REQUIRE(query_.walkable(found()) == PF_OK);
    for (size_t next = 1; next < path_.count; ++next) {
      if (link_to(next) != nullptr) continue;
      REQUIRE(query_.sight(points_[next - 1], points_[next]) == PF_OK);
      if (next < 2 || link_to(next - 1) != nullptr) continue;
      const auto length = [&](size_t from, size_t to) {
        const auto a = truth_.centre(points_[from]), b = truth_.centre(points_[to]);
        return std::hypot(a[0] - b[0], a[1] - b[1]);
      };
      REQUIRE(length(next - 2, next - 1) + length(next - 1, next) > length(next - 2, next) + 1e-10);
    }
  }

  void check_path(Method method, Cell start, Cell goal, double best) {
    INFO("from ", start.x, ",", start.y, " to ", goal.x, ",", goal.y, " for ", best);
    const Status status = find(start, goal, PF_STEPS);
    const bool is_baked = (method >= PF_LABELS && method <= PF_CH_ASTAR) || method == PF_TREES;
    const bool is_canonical = method >= PF_CANONICAL_ASTAR && method <= PF_BOUNDED_JPS;
    if (has_world_ && ((is_baked && status == PF_STALE_INDEX) ||
                       (is_canonical && status == PF_UNSUPPORTED_METHOD)))
      return;
    REQUIRE(status == (std::isinf(best) ? PF_NO_PATH : PF_OK));
    if (status == PF_OK) {
      INFO("found ", path_.cost);
      REQUIRE((alike(path_.cost, best) ||
               ((method == PF_HPA || method == PF_TREES) && path_.cost > best)));
      check_steps(start, goal);
      REQUIRE(find(start, goal, PF_STEPS | PF_SMOOTH) == PF_OK);
      check_steps(start, goal);
      REQUIRE(find(start, goal, 0) == PF_OK);
      check_waypoints();
    }
    REQUIRE(query_.reachable(start, goal) == status);
  }

  void check_targets(Cell start, const std::vector<Cell>& goals, const std::vector<double>& best) {
    Targets targets;
    REQUIRE(targets.create(query_, goals) == PF_OK);
    std::vector<double> row(goals.size());
    REQUIRE(targets.matrix(query_, std::array{start}, row.data()) == PF_OK);
    for (size_t at = 0; at < goals.size(); ++at)
      REQUIRE(alike(row[at], best[truth_.number(goals[at])]));
    size_t index = 0;
    double cost = INFINITY;
    if (targets.nearest(query_, start, index, cost) != PF_OK) cost = INFINITY;
    REQUIRE(alike(cost, std::ranges::min(row)));
  }

  void check_closest(Cell start, Cell goal, const std::vector<double>& best) {
    const auto gap = [&](Cell cell) {
      const auto a = truth_.centre(cell), b = truth_.centre(goal);
      return std::hypot(a[0] - b[0], a[1] - b[1]);
    };
    double least = INFINITY;
    for (const Cell cell : truth_.cells()) {
      if (!std::isinf(best[truth_.number(cell)])) least = std::min(least, gap(cell));
    }
    REQUIRE(find(start, goal, PF_CLOSEST) == (least == 0 ? PF_OK : PF_PARTIAL));
    REQUIRE(alike(gap(found().back()), least));
  }

  // The oracle measures from one cell, so these two are for agents of that size.
  bool is_small() const { return truth_.options.agents[0].size == 1; }

  void check_range(Cell start, Cell target, const std::vector<double>& best) {
    if (!is_small()) return;
    const double range = 0.6 + truth_.random.below(6);
    const auto gap = [&](Cell a, Cell b) {
      const auto from = truth_.centre(a), to = truth_.centre(b);
      return std::hypot(from[0] - to[0], from[1] - to[1]);
    };
    double step = INFINITY;
    for (const Cell cell : truth_.cells()) {
      if (cell != target) step = std::min(step, gap(cell, target));
    }
    double least = INFINITY;
    for (const Cell cell : truth_.cells()) {
      if (gap(cell, target) <= range * step) least = std::min(least, best[truth_.number(cell)]);
    }
    const Status status = query_.path_to(start, within(range, target), points_, path_, PF_STEPS);
    REQUIRE(alike(path_.cost, least));
    if (status == PF_OK) check_steps(start, found().back());
  }

  void check_layer(Cell start, const std::vector<Cell>& goals) {
    if (!is_small()) return;
    const std::vector<uint16_t> plain = truth_.map.terrain;
    std::vector<uint16_t> extra(plain.size());
    REQUIRE(
        (query_.set_layer({extra.data()}) == PF_OK && flow_.set_layer({extra.data()}) == PF_OK));
    REQUIRE(flow_.compute(std::array{start}, INFINITY, PF_FLOW_OUTWARD) == PF_OK);
    for (size_t count = plain.size() / 8; count > 0; --count) {
      const Cell cell = truth_.any_cell();
      const size_t at = truth_.number(cell);
      if (cell == start || plain[at] == 0 || std::ranges::count(goals, cell) > 0) continue;
      extra[at] = count % 2 == 0 ? uint16_t{PF_LAYER_CLOSED} : uint16_t{150};
      truth_.set_cell(cell, static_cast<uint16_t>(count % 2 == 0 ? 0 : plain[at] + 150));
      REQUIRE(flow_.touch({cell, 1, 1}) == PF_OK);
    }
    const std::vector<double> best = truth_.costs(start);
    for (const Cell goal : goals) check_path(PF_AUTO, start, goal, best[truth_.number(goal)]);
    REQUIRE(flow_.advance() == PF_OK);
    check_field(best, PF_FLOW_OUTWARD);
    REQUIRE((query_.clear_layer() == PF_OK && flow_.clear_layer() == PF_OK));
    truth_.map.terrain = plain;
  }

  void check_flow(Cell goal, const std::vector<double>& best, uint32_t flags) {
    REQUIRE(flow_.compute(std::array{goal}, INFINITY, flags) == PF_OK);
    check_field(best, flags);
  }

  void check_field(const std::vector<double>& best, uint32_t flags) {
    std::vector<double> costs(best.size());
    std::vector<uint8_t> ways(best.size());
    REQUIRE(flow_.write(costs.data(), ways.data()) == PF_OK);
    for (const Cell cell : truth_.cells()) {
      const size_t at = truth_.number(cell);
      REQUIRE(alike(costs[at], best[at]));
      pf_flow_step step{};
      if (ways[at] >= PF_AT_GOAL || flow_.at(cell, step) != PF_OK) continue;
      const double cost =
          flags == 0 ? truth_.step_cost(cell, step.next) : truth_.step_cost(step.next, cell);
      REQUIRE(alike(cost + best[truth_.number(step.next)], best[at]));
    }
  }

  RuleTruth& truth_;
  uint32_t methods_;
  bool has_world_;
  Query query_;
  Flow flow_;
  std::vector<Cell> points_ = std::vector<Cell>(8000);
  Path path_{};
};

void edit(RuleTruth& truth, World& world, uint32_t count) {
  for (const uint32_t kinds = truth.random.between(2, 7); count > 0; --count) {
    const auto [from, to] = truth.any_edge();
    const uint32_t kind = truth.random.below(kinds);
    if (kind == 0 || kind == 3 || kind == 6) {
      const uint16_t terrain = std::array<uint16_t, 3>{0, 100, 250}[kind / 3];
      truth.set_cell(from, terrain);
      REQUIRE(world.set_cells({from, 1, 1}, terrain) == PF_OK);
      continue;
    }
    const pf_edge edge = kind == 1   ? PF_EDGE_WALL
                         : kind == 2 ? PF_EDGE_OPEN
                         : kind == 4 ? PF_EDGE_AS_BUILT
                                     : PF_EDGE_ONE_WAY;
    truth.set_edge(from, to, edge);
    REQUIRE(world.set_edge(from, to, edge) == PF_OK);
  }
}

std::vector<std::byte> saved(const World& world) {
  size_t size = 0;
  world.save({}, size);
  std::vector<std::byte> bytes(size);
  REQUIRE(world.save(bytes, size) == PF_OK);
  return bytes;
}

// Counts requests, and refuses the one that is named.
struct Requests {
  size_t count = 0;
  size_t refused = SIZE_MAX;

  pf_allocator allocator() {
    return {[](void* user, size_t bytes) {
              auto& self = *static_cast<Requests*>(user);
              return self.count++ == self.refused ? nullptr : std::malloc(bytes);
            },
            [](void*, void* memory, size_t) { std::free(memory); }, this};
  }
};

}  // namespace

TEST_CASE("every method under every rule agrees with Dijkstra") {
  for (uint32_t seed = 0; seed < seeds(260); ++seed) {
    CAPTURE(seed);
    RuleTruth truth(seed);
    const std::vector<uint8_t> bytes = build(truth);
    Map map;
    REQUIRE(map.open(bytes) == PF_OK);
    CHECK(map.info().moves == truth.options.moves);
    Examiner examiner(truth, map, {});
    for (int round = 0; round < 3; ++round) examiner.examine();
    if (seed < 13) CHECK(compiler::verify_answers(map, 20).faults.empty());
  }
}

TEST_CASE("so does every method in a world, and a loaded save gives the same paths") {
  for (uint32_t seed = 0; seed < seeds(130); ++seed) {
    CAPTURE(seed);
    RuleTruth truth(seed + 1000);
    const std::vector<uint8_t> bytes = build(truth);
    Map map;
    World world, loaded;
    REQUIRE(map.open(bytes) == PF_OK);
    REQUIRE((world.create(map) == PF_OK && loaded.create(map) == PF_OK));
    const std::vector<std::byte> unedited = saved(world);
    Examiner examiner(truth, map, world);
    for (const uint32_t count : {1, 2, 4, 20, 150}) {
      CAPTURE(count);
      edit(truth, world, count);
      REQUIRE(world.commit() == PF_OK);
      examiner.examine();
    }
    REQUIRE((loaded.load(saved(world)) == PF_OK && loaded.commit() == PF_OK));
    CHECK(saved(loaded) == saved(world));
    Examiner twin(truth, map, loaded);
    const Cell start = truth.any_cell(), goal = truth.any_cell();
    for (const Method method : {PF_AUTO, PF_HPA})
      CHECK(twin.steps_between(method, start, goal) == examiner.steps_between(method, start, goal));

    REQUIRE((world.load(unedited) == PF_OK && world.commit() == PF_OK));
    size_t edits = 1;
    CHECK((world.list_edits({}, edits) == PF_OK && edits == 0));
    truth = RuleTruth(seed + 1000);
    examiner.examine();
  }
}

TEST_CASE("a grid made at run time takes every kind of moves") {
  for (uint32_t seed = 0; seed < 13; ++seed) {
    CAPTURE(seed);
    RuleTruth truth(seed);
    std::vector<uint8_t> tiles(35, 1);
    Map map;
    REQUIRE(map.create_grid(tiles, 7, 5, {.moves = truth.options.moves}) == PF_OK);
    CHECK(map.info().moves == truth.options.moves);
    CHECK(map.supports(PF_JPS) == (truth.options.moves <= PF_MOVES_FOUR));
  }
}

TEST_CASE(
    "a world's first walls may fill it with a winding path, and queries still allocate nothing") {
  constexpr int32_t kSide = 40;
  Map map;
  REQUIRE(map.create_grid(std::vector<uint8_t>(size_t{kSide} * kSide, 1), kSide, kSide,
                          {.hpa = 1}) == PF_OK);
  Requests requests;
  World world;
  Query query;
  REQUIRE(world.create(map, requests.allocator()) == PF_OK);
  REQUIRE(query.create(map, {requests.allocator(), world.get()}) == PF_OK);
  Query planner;
  REQUIRE(planner.create(map, {requests.allocator(), world.get(), 0, PF_HPA}) == PF_OK);

  // Through every cell, in bands of two rows that turn at each step.
  std::vector<Cell> route;
  for (int32_t band = 0; band < kSide / 2; ++band) {
    for (int32_t at = 0; at < 2 * (kSide - 1); ++at)
      route.push_back({band % 2 == 0 ? at / 2 : kSide - 2 - at / 2, 2 * band + (at + 1) / 2 % 2});
  }
  for (int32_t at = 0; at < kSide * (kSide - 1); ++at) {
    const Cell cell{at % kSide, at / kSide};
    REQUIRE(world.set_edge(cell, {cell.x, cell.y + 1}, PF_EDGE_WALL) == PF_OK);
    REQUIRE(world.set_edge({cell.y, cell.x}, {cell.y + 1, cell.x}, PF_EDGE_WALL) == PF_OK);
  }
  for (size_t next = 1; next < route.size(); ++next)
    REQUIRE(world.set_edge(route[next - 1], route[next],
                           next == 9 ? PF_EDGE_ONE_WAY : PF_EDGE_OPEN) == PF_OK);

  double cost = 0;
  for (size_t call = 0; requests.refused = requests.count + call, world.commit() != PF_OK;
       call += call / 2 + 1)
    REQUIRE((planner.distance(route[0], Cell{30, 0}, cost) == PF_OK && cost == 30));

  const size_t before = requests.count;
  std::vector<Cell> points(route.size());
  for (Query* asker : {&query, &planner}) {
    Path path{};
    REQUIRE(asker->path(route.front(), route.back(), points, path) == PF_OK);
    CHECK(path.cost == static_cast<double>(route.size() - 1));
    CHECK(path.count > route.size() * 9 / 10);
    CHECK(asker->reachable(route.back(), route.front()) == PF_NO_PATH);
  }
  CHECK(requests.count == before);
}

TEST_CASE("an edge needs two cells that share a side, and its change is listed") {
  Map map;
  World world;
  REQUIRE(map.create_grid(std::vector<uint8_t>(16, 1), 4, 4, {.moves = PF_MOVES_HEX_ODD_ROWS}) ==
          PF_OK);
  REQUIRE(world.create(map) == PF_OK);
  CHECK(world.set_edge({1, 1}, {0, 0}, PF_EDGE_WALL) == PF_BAD_ARGUMENT);
  CHECK(world.set_edge({1, 1}, {1, 1}, PF_EDGE_WALL) == PF_BAD_ARGUMENT);
  CHECK(world.set_edge({1, 1}, {3, 1}, PF_EDGE_WALL) == PF_BAD_ARGUMENT);
  CHECK(world.set_edge({3, 1}, {4, 1}, PF_EDGE_WALL) == PF_OUT_OF_BOUNDS);
  CHECK(world.set_edge({1, 1}, {2, 0}, PF_EDGE_WALL, 1) == PF_BAD_ARGUMENT);
  REQUIRE(world.set_edge({1, 1}, {2, 0}, PF_EDGE_ONE_WAY) == PF_OK);
  REQUIRE(world.commit() == PF_OK);

  std::array<pf_edit, 2> edits{};
  std::array<pf_rectangle, 2> changes{};
  size_t count = 0;
  REQUIRE((world.list_edits(edits, count) == PF_OK && count == 1));
  CHECK((edits[0].kind == PF_EDIT_BARRIERS && edits[0].value == 1 << PF_NORTH_EAST));
  REQUIRE((world.list_changes(0, changes, count) == PF_OK && count == 1));
  CHECK((changes[0].corner.x == 1 && changes[0].corner.y == 1));
}

TEST_CASE("what cannot be exact under a rule is refused by name") {
  using doctest::Contains;
  compiler::GridMap map{3, 3, std::vector<uint16_t>(9, 100)};
  CHECK_THROWS_WITH(compile(map, {.moves = PF_MOVES_HEX_ODD_ROWS, .agents = {{"ox", 2}}}),
                    Contains("needs square cells"));
  map.no_entry.assign(9, 1 << PF_SOUTH);
  CHECK_THROWS_WITH(compile(map, {.moves = PF_MOVES_ANY}), Contains("use --moves 8 or 4"));
  CHECK_THROWS_WITH(compile(map, {.indexes = std::set{Index::kTrees}}), Contains("one-way steps"));
  map.layout = PF_MOVES_HEX_EVEN_COLUMNS;
  CHECK_THROWS_WITH(compile(map, {.moves = PF_MOVES_CUT_ONE}),
                    Contains("--moves hex --stagger even-columns"));
}

}  // namespace pf::test
