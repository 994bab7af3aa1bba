#include "tests/runtime/api/grid_truth.hpp"

#include <algorithm>
#include <array>

namespace pf::test {
namespace {

Cell cell_at(pf_position at) { return {static_cast<int32_t>(at.x), static_cast<int32_t>(at.y)}; }

void add_random_links(Level& level, Random& random) {
  const GridMap& map = level.grounds[0];
  const auto end = [&] {
    const Cell cell = random_cell(map, random);
    return pf_position{1.0 * cell.x + map.origin.x, 1.0 * cell.y + map.origin.y};
  };
  const bool some_one_way = random.below(3) != 0;
  for (int32_t count = random.between(1, 12); count > 0; --count) {
    compiler::Link link{end(), end(), random.between(1, 16) / 2.0,
                        some_one_way && random.below(2) == 0};
    if (link.from == link.to) continue;
    level.options.links.push_back(link);
    link.cost = random.between(1, 16) / 2.0;
    if (count % 5 == 0) level.options.links.push_back(link);
  }
}

// An agent stands where all the ground under it is open, at the dearest cost of that ground.
GridMap places_on(const GridMap& ground, int32_t size) {
  GridMap places = ground;
  for (int32_t at = 0; at < ground.width * ground.height; ++at) {
    for (int32_t part = 0; part < size * size && places.terrain[at] != 0; ++part) {
      const Cell under{at % ground.width + part % size, at / ground.width + part / size};
      places.terrain[at] = is_open(ground, under)
                               ? std::max(places.terrain[at], ground.at(under.x, under.y))
                               : compiler::kBlocked;
    }
  }
  return places;
}

bool is_straight(Cell a, Cell b, Cell c) {
  return (b.x - a.x) * (c.y - b.y) == (b.y - a.y) * (c.x - b.x) &&
         (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) >= 0;
}

}  // namespace

Level Level::random(uint32_t seed, bool allow_any_angle) {
  Random random(seed + 1000);
  Level level;
  level.options.moves = static_cast<pf_moves>(random.below(allow_any_angle ? 5 : 2) % 3);
  level.options.cluster_size = random.between(0, 3) * 2;
  const bool any_angle = level.options.moves == PF_MOVES_ANY;
  if (any_angle) level.options.cluster_size = 0;
  GridMap map = random_grid(seed, any_angle ? 18 : seed % 17 == 0 ? 90 : 26);
  if (seed % 41 == 7) std::ranges::fill(map.terrain, compiler::kBlocked);
  if (seed % 41 == 8) std::ranges::fill(map.terrain, compiler::kPlain);
  if (random.below(3) == 0) map.origin = {random.between(-50, 50), random.between(-50, 50)};
  level.grounds.assign(random.below(4) == 0 ? 2 : 1, map);
  for (GridMap& ground : level.grounds) {
    if (!any_angle && random.below(3) == 0) add_random_terrain(ground, random.below(1000));
  }
  if (level.grounds.size() > 1) {
    const int32_t size = std::min({random.between(1, 3), map.width, map.height});
    level.options.agents = {{"scout", 1}, {"tank", 1.0 * size}};
  }
  if (random.below(5) < 2) add_random_links(level, random);
  return level;
}

GridTruth::GridTruth(const Level& level, uint32_t agent)
    : map_(places_on(level.grounds[agent],
                     level.options.agents.empty()
                         ? 1
                         : static_cast<int32_t>(level.options.agents[agent].size))),
      moves_(level.options.moves),
      links_(level.options.links),
      links_off_(level.links_off),
      has_terrain_(level.costed_agents.contains(agent)),
      graph_(map_.terrain.size()) {
  for (int32_t at = 0; at < map_.width * map_.height; ++at) {
    cells_.push_back({map_.origin.x + at % map_.width, map_.origin.y + at / map_.width});
    has_terrain_ |= map_.terrain[at] != compiler::kBlocked && map_.terrain[at] != compiler::kPlain;
  }
  for (const Cell cell : cells_) {
    if (open(cell)) add_arcs_from(cell);
  }
  for (uint32_t link = 0; link < links_.size(); ++link) {
    const Cell a = cell_at(links_[link].from);
    const Cell b = cell_at(links_[link].to);
    graph_.add(number(a), number(b), link_cost(link, a, b));
    graph_.add(number(b), number(a), link_cost(link, b, a));
  }
}

void GridTruth::add_arcs_from(Cell from) {
  if (moves_ == PF_MOVES_ANY) {
    for (const Cell to : cells_) {
      if (open(to) && sees(from, to)) graph_.add(number(from), number(to), length(from, to));
    }
    return;
  }
  for (int32_t way = 0; way < 9; ++way) {
    const Cell to{from.x + way % 3 - 1, from.y + way / 3 - 1};
    if (open(to)) graph_.add(number(from), number(to), step_cost(from, to));
  }
}

size_t GridTruth::number(Cell cell) const {
  return static_cast<size_t>(local(cell).y) * map_.width + local(cell).x;
}

bool GridTruth::contains(Cell cell) const {
  const auto [x, y] = local(cell);
  return x >= 0 && y >= 0 && x < map_.width && y < map_.height;
}

Cell GridTruth::pick(Random& random) const {
  Cell cell{};
  for (int draws = random.below(6) == 0 ? 1 : 20; draws > 0; --draws) {
    cell = {map_.origin.x + random.between(-2, map_.width + 1),
            map_.origin.y + random.between(-2, map_.height + 1)};
    if (open(cell)) break;
  }
  return cell;
}

Status GridTruth::ends_status(Cell start, Cell goal) const {
  if (!contains(start) || !contains(goal)) return PF_OUT_OF_BOUNDS;
  if (!open(start)) return PF_START_BLOCKED;
  return open(goal) ? PF_OK : PF_GOAL_BLOCKED;
}

std::vector<double> GridTruth::costs_from(Cell start) const {
  return open(start) ? graph_.costs_from(number(start)) : std::vector(cells_.size(), kNever);
}

double GridTruth::cost_in(const std::vector<double>& costs, Cell goal) const {
  return open(goal) ? costs[number(goal)] : kNever;
}

double GridTruth::length(Cell from, Cell to) const {
  const double dx = std::abs(to.x - from.x);
  const double dy = std::abs(to.y - from.y);
  if (moves_ == PF_MOVES_ANY) return std::hypot(dx, dy);
  return dx + dy - (moves_ == PF_MOVES_FOUR ? 0 : (2 - std::sqrt(2)) * std::min(dx, dy));
}

double GridTruth::exit_cost(Cell from, Cell to) const {
  return length(from, to) * map_.terrain[number(to)] / compiler::kPlain;
}

double GridTruth::step_cost(Cell from, Cell to) const {
  return walk_cost(map_, moves_ == PF_MOVES_FOUR ? 4 : 8, std::array{local(from), local(to)})
      .value_or(kNever);
}

double GridTruth::link_cost(uint32_t link, Cell from, Cell to) const {
  if (link >= links_.size() || links_off_.contains(link) || !open(from) || !open(to)) return kNever;
  const Cell a = cell_at(links_[link].from);
  const Cell b = cell_at(links_[link].to);
  const bool joins = (a == from && b == to) || (!links_[link].one_way && b == from && a == to);
  return joins ? links_[link].cost : kNever;
}

double GridTruth::segment_cost(Cell from, Cell to) const {
  if (from == to) return kNever;
  if (!has_terrain_) return sees(from, to) ? length(from, to) : kNever;
  // The steps are the cells nearest to the segment. A tie goes to the larger coordinate, or with
  // four moves to the larger x.
  const int32_t dx = to.x - from.x;
  const int32_t dy = to.y - from.y;
  const bool four = moves_ == PF_MOVES_FOUR;
  const int32_t steps = four ? std::abs(dx) + std::abs(dy) : std::max(std::abs(dx), std::abs(dy));
  const auto nearest = [&](int32_t span, int32_t step) {
    return static_cast<int32_t>(std::floor(static_cast<double>(span * step) / steps + 0.5));
  };
  double cost = sees(from, to) ? 0 : kNever;
  Cell at = from;
  for (int32_t step = 1; step <= steps; ++step) {
    const int32_t across = nearest(dx, step);
    const int32_t down = four ? (step - std::abs(across)) * (dy < 0 ? -1 : 1) : nearest(dy, step);
    const Cell next{from.x + across, from.y + down};
    cost += step_cost(std::exchange(at, next), next);
  }
  return cost;
}

void GridTruth::check_path(const Found<Cell>& found, Cell start, Cell end, uint32_t flags) const {
  CAPTURE(flags);
  const std::vector<Cell>& points = found.points;
  REQUIRE(!points.empty());
  CHECK((points.front() == start && points.back() == end));
  const bool steps = (flags & PF_STEPS) != 0;
  double cost = 0;
  auto link = found.links.begin();
  for (size_t at = 1, walked = 0; at < points.size(); ++at) {
    if (link != found.links.end() && link->point == at) {
      cost += link_cost(link++->link, points[at - 1], points[at]);
      walked = 0;
      continue;
    }
    cost +=
        steps ? step_cost(points[at - 1], points[at]) : segment_cost(points[at - 1], points[at]);
    if (++walked < 2 || steps) continue;
    CHECK(!is_straight(points[at - 2], points[at - 1], points[at]));
    if ((flags & PF_SMOOTH) == 0) continue;
    const double bent =
        segment_cost(points[at - 2], points[at - 1]) + segment_cost(points[at - 1], points[at]);
    CHECK((has_terrain_ ? segment_cost(points[at - 2], points[at]) > bent * (1 - 1e-9)
                        : !sees(points[at - 2], points[at])));
  }
  CHECK(link == found.links.end());
  CAPTURE(cost);
  CHECK(same_cost(cost, found.cost));
}

void GridTruth::check_trip(Query& query, bool exact, Cell start, Cell goal, double best) const {
  INFO(start, " to ", goal, " at best ", best);
  const Status ends = ends_status(start, goal);
  const Found found = find(query, start, goal);
  REQUIRE(found.status == (ends == PF_OK && best == kNever ? PF_NO_PATH : ends));
  check_shorter_answers(query, start, goal, found);
  CHECK((same_cost(found.cost, best) || (!exact && found.cost > best)));
  if (found.status != PF_OK) {
    CHECK(found.points.empty());
    return;
  }
  check_path(found, start, goal, 0);
  CHECK(query.walkable(found.points) == PF_OK);

  const Found smooth = find(query, start, goal, PF_SMOOTH);
  check_path(smooth, start, goal, PF_SMOOTH);
  CHECK((same_cost(smooth.cost, found.cost) || (!exact && smooth.cost < found.cost)));

  const Found steps = find(query, start, goal, PF_STEPS);
  REQUIRE(steps.status == (moves_ == PF_MOVES_ANY ? PF_BAD_ARGUMENT : PF_OK));
  if (steps.status != PF_OK) return;
  check_path(steps, start, goal, PF_STEPS);
  CHECK(steps.cost == found.cost);
  CHECK(query.walkable(steps.points) == PF_OK);
}

}  // namespace pf::test
