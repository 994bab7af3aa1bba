// Closest points, stepping out, batches and flow fields, on grids as built and as edited.
#include <algorithm>

#include "tests/runtime/api/edited_level.hpp"

namespace pf::test {
namespace {

// Calls `check(truth, map, options, random)` for random levels, half of them in an edited world.
void for_random_levels(
    uint32_t count,
    const std::function<void(const GridTruth&, const Map&, pf_query_options, Random&)>& check) {
  for (uint32_t seed = 0; seed < seeds(count); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const bool edited = random.below(2) == 0;
    EditedLevel level(Level::random(seed, !edited));
    for (int edit = 0; edited && edit < 4; ++edit) level.edit(random, seed % 3 == 0);
    const uint32_t agent = random.below(level.now.grounds.size());
    check(GridTruth(level.now, agent), level.map, {.world = level.world.get(), .agent = agent},
          random);
  }
}

std::vector<Method> exact_methods(const Map& map, const pf_query_options& options) {
  if (options.world != nullptr) return {PF_AUTO, PF_ASTAR};
  std::vector<Method> methods = methods_of(map, options.agent);
  std::erase_if(methods, [](Method method) { return !is_exact(method); });
  return methods;
}

int32_t gap(Cell a, Cell b) { return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y); }

struct Outcome {
  int32_t gap = INT32_MAX;  // From the goal, squared.
  double cost = kNever;
  auto operator<=>(const Outcome&) const = default;
};

Outcome best_outcome(const GridTruth& truth, Cell start, Cell goal, bool closest) {
  int32_t way_out = INT32_MAX;
  for (const Cell cell : truth.cells()) {
    if (truth.open(cell)) way_out = std::min(way_out, gap(start, cell));
  }
  Outcome best;
  for (const Cell exit : truth.cells()) {
    if (!truth.open(exit) || gap(start, exit) != way_out) continue;
    const std::vector<double> costs = truth.costs_from(exit);
    for (const Cell end : truth.cells()) {
      const double cost = truth.exit_cost(start, exit) + truth.cost_in(costs, end);
      if (cost < kNever && (closest || end == goal)) best = std::min(best, {gap(end, goal), cost});
    }
  }
  return best;
}

Status lenient_status(const GridTruth& truth, Cell start, Cell goal, uint32_t flags, Outcome best) {
  const bool closest = (flags & PF_CLOSEST) != 0;
  if (!truth.contains(start) || (!closest && !truth.contains(goal))) return PF_OUT_OF_BOUNDS;
  if (!truth.open(start) && (flags & PF_STEP_OUT) == 0) return PF_START_BLOCKED;
  if (!closest && !truth.open(goal)) return PF_GOAL_BLOCKED;
  if (best.cost == kNever) return closest ? PF_START_BLOCKED : PF_NO_PATH;
  return best.gap == 0 ? PF_OK : PF_PARTIAL;
}

void check_lenient(const GridTruth& truth, Query& query, Cell start, Cell goal, uint32_t flags,
                   Outcome best) {
  INFO(start, " to ", goal, " with flags ", flags);
  const Found found = find(query, start, goal, flags);
  REQUIRE(found.status == lenient_status(truth, start, goal, flags, best));
  if (found.points.empty()) return;
  CHECK(found.points.front() == start);
  CHECK(gap(found.points.back(), goal) == best.gap);
  CHECK(same_cost(found.cost, best.cost));
  if (truth.open(start)) truth.check_path(found, start, found.points.back(), 0);
  Cell next{};
  CHECK(query.next(start, goal, next, flags) == found.status);
  CHECK(next == found.points[found.points.size() > 1 ? 1 : 0]);
}

void check_flow_cell(const GridTruth& truth, const Flow& flow, Cell cell, double best,
                     bool outward) {
  pf_flow_step step;
  REQUIRE(flow.at(cell, step) == (best < kNever ? PF_OK : PF_NO_PATH));
  CHECK(same_cost(step.cost, best));
  if (best == kNever) return;
  pf_flow_step onward;
  REQUIRE(flow.at(step.next, onward) == PF_OK);
  const auto [from, to] = outward ? std::pair(step.next, cell) : std::pair(cell, step.next);
  const double hop =
      step.link == PF_NO_LINK ? truth.step_cost(from, to) : truth.link_cost(step.link, from, to);
  CHECK((best == 0 ? step.next == cell : same_cost(onward.cost + hop, best)));
}

void check_written_flow(const GridTruth& truth, const Flow& flow) {
  constexpr std::array<Cell, 9> kWays{
      {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}, {0, 0}}};
  std::vector<double> costs(truth.cells().size());
  std::vector<uint8_t> ways(costs.size());
  REQUIRE(flow.write(costs.data(), ways.data()) == PF_OK);
  for (const Cell cell : truth.cells()) {
    pf_flow_step step;
    const bool reached = flow.at(cell, step) == PF_OK;
    const auto way = std::ranges::find(kWays, Cell{step.next.x - cell.x, step.next.y - cell.y});
    CHECK(costs[truth.number(cell)] == step.cost);
    const auto taken = step.link != PF_NO_LINK ? PF_TAKE_LINK : pf_direction(way - kWays.begin());
    CHECK(ways[truth.number(cell)] == (reached ? taken : PF_UNREACHED));
  }
}

}  // namespace

TEST_CASE("lenient paths start and end as near as they can, and then as cheaply") {
  for_random_levels(
      70, [](const GridTruth& truth, const Map& map, pf_query_options options, Random& random) {
        if (std::ranges::none_of(truth.cells(), [&](Cell cell) { return truth.open(cell); }))
          return;
        for (int trip = 0; trip < 12; ++trip) {
          const auto any_cell = [&] { return truth.cells()[random.below(truth.cells().size())]; };
          const Cell start = any_cell();
          const Cell goal = trip % 2 == 0 ? truth.pick(random) : any_cell();
          const uint32_t flags = PF_CLOSEST * (1 + trip % 3);
          const Outcome best = best_outcome(truth, start, goal, (flags & PF_CLOSEST) != 0);
          for (const Method method : exact_methods(map, options)) {
            CAPTURE(name_of(method));
            options.method = method;
            Query query = query_for(map, options);
            check_lenient(truth, query, start, goal, flags, best);
          }
        }
      });
}

TEST_CASE("a grid's batches are exact, and ties go to the first target") {
  for_random_levels(
      70, [](const GridTruth& truth, const Map& map, pf_query_options options, Random& random) {
        std::vector<Cell> goals(random.below(2) == 0 ? random.below(8) : 160);
        for (Cell& goal : goals) goal = truth.pick(random);
        for (const Method method : exact_methods(map, options)) {
          CAPTURE(name_of(method));
          options.method = method;
          Query query = query_for(map, options);
          Targets targets;
          REQUIRE(targets.create(query, goals) == PF_OK);
          for (int trip = 0; trip < 4; ++trip) {
            const Cell start = truth.pick(random);
            const std::vector<double> costs = truth.costs_from(start);
            std::vector<double> best(goals.size());
            std::ranges::transform(goals, best.begin(),
                                   [&](Cell goal) { return truth.cost_in(costs, goal); });
            check_targets(query, targets, start, best);
          }
        }
      });
}

TEST_CASE("a flow field gives each cell within the limit its best cost and a step that keeps it") {
  for_random_levels(
      60, [](const GridTruth& truth, const Map& map, pf_query_options options, Random& random) {
        Flow flow;
        const Status status = flow.create(map, {.world = options.world, .agent = options.agent});
        REQUIRE(status == (map.info().moves == PF_MOVES_ANY ? PF_UNSUPPORTED_METHOD : PF_OK));
        for (int round = 0; round < 4 && status == PF_OK; ++round) {
          std::vector<Cell> goals(random.below(4));
          for (Cell& goal : goals) goal = truth.cells()[random.below(truth.cells().size())];
          const bool outward = round % 2 == 0;
          const double limit = random.below(2) == 0 ? kNever : random.between(0, 12);
          REQUIRE(flow.compute(goals, limit, outward ? PF_FLOW_OUTWARD : 0) == PF_OK);
          check_written_flow(truth, flow);
          for (int sample = 0; sample < 12; ++sample) {
            const Cell cell = truth.pick(random);
            if (!truth.contains(cell)) continue;
            double best = kNever;
            for (const Cell goal : goals) {
              best = std::min(best, outward ? truth.cost_in(truth.costs_from(goal), cell)
                                            : truth.cost_in(truth.costs_from(cell), goal));
            }
            check_flow_cell(truth, flow, cell, best <= limit + 1e-9 ? best : kNever, outward);
          }
        }
      });
}

TEST_CASE("a flow field takes any number of goals, and refuses one that is off the map") {
  GridMap source = grid_from({"..", ".."});
  source.origin = {-5, 9};
  const Map map = build(source);
  Flow flow;
  REQUIRE(flow.create(map) == PF_OK);
  CHECK(flow.compute(std::vector<Cell>(10, {-5, 9}), std::sqrt(2)) == PF_OK);
  CHECK(flow.compute(std::vector<Cell>{{0, 0}}) == PF_OUT_OF_BOUNDS);
  CHECK(flow.compute({}, -1) == PF_BAD_ARGUMENT);
  pf_flow_step step;
  CHECK(flow.at({-4, 10}, step) == PF_OK);
  CHECK(flow.at({0, 0}, step) == PF_OUT_OF_BOUNDS);
}

}  // namespace pf::test
