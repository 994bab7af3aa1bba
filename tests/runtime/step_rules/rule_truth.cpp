#include "tests/runtime/step_rules/rule_truth.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <queue>

namespace pf::test {
namespace {

// By pf_direction.
constexpr std::array<Cell, 8> kAround{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

Cell plus(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }

}  // namespace

RuleTruth::RuleTruth(uint32_t seed) : random(seed) {
  constexpr std::array kMoves{0, 1, 3, 4, 5, 6, 7, 8, 0, 9, 10, 11, 12};
  options.moves = static_cast<pf_moves>(kMoves[seed % kMoves.size()]);
  const int32_t most = seed % 5 == 0 ? 70 : 24;
  map = {random.between(3, most), random.between(3, most / 2 + 8)};
  if (seed % 2 == 0) std::swap(map.width, map.height);
  map.origin = {random.between(-2, 2), random.between(-2, 2)};
  if (is_staggered()) map.layout = options.moves;
  if (!is_staggered() && random.below(3) == 0) size_ = 2;
  options.agents = {{"unit", 1.0 * size_}};

  const uint32_t blocked = std::array{0U, 4U, 15U, 35U}[random.below(4)] / (size_ * size_);
  const uint32_t costed = std::array{0U, 0U, 2U, 30U}[random.below(4)];
  for (int32_t cell = 0; cell < map.width * map.height; ++cell) {
    const auto terrain =
        static_cast<uint16_t>(random.below(100) < costed ? random.between(30, 400) : 100);
    map.terrain.push_back(random.below(100) < blocked ? 0 : terrain);
  }
  if (random.below(2) == 0) add_walls();
  if (random.below(3) == 0) add_one_way_cells();
  built_ = barred_;
  for (uint32_t count = random.below(3) == 0 ? 3 : 0; count > 0; --count) {
    const Cell from = any_cell();
    const Cell to = any_cell();
    if (number(from) == number(to)) continue;
    options.links.push_back({{1.0 * from.x, 1.0 * from.y},
                             {1.0 * to.x, 1.0 * to.y},
                             1.0 * random.between(1, 9),
                             random.below(2) == 0});
  }
}

void RuleTruth::add_walls() {
  map.walls.resize(map.terrain.size());
  for (size_t count = map.terrain.size() / std::array{2, 8, 60}[random.below(3)] / size_ + 1;
       count > 0; --count) {
    const auto [from, to] = any_edge();
    set_edge(from, to, PF_EDGE_WALL);
    for (size_t way = 0; way < kAround.size(); ++way) {
      if (from.x + kAround[way].x == to.x && from.y + kAround[way].y == to.y)
        map.walls[number(from)] |= static_cast<uint8_t>(1 << way);
    }
  }
}

void RuleTruth::add_one_way_cells() {
  map.no_entry.resize(map.terrain.size());
  for (size_t count = map.terrain.size() / std::array{4, 40}[random.below(2)] + 1; count > 0;
       --count) {
    const Cell cell = any_cell();
    const uint32_t side = random.below(4);
    map.no_entry[number(cell)] |= static_cast<uint8_t>(1 << side);
    for (const Cell offset : kAround) {
      const Cell from = plus(cell, offset);
      if (!share_a_side(from, cell)) continue;
      const double facing = (centre(from)[0] - centre(cell)[0]) * kAround[side].x +
                            (centre(from)[1] - centre(cell)[1]) * kAround[side].y;
      // A hexagon's slanted side faces one way by 0.87, and another by only 0.5.
      if (facing > 0.6) barred_.insert({from.x, from.y, cell.x, cell.y});
    }
  }
}

Cell RuleTruth::any_cell() {
  const int32_t x = random.between(0, map.width - 1);
  return plus(map.origin, {x, random.between(0, map.height - 1)});
}

std::optional<Cell> RuleTruth::any_place() {
  for (int attempt = 0; attempt < 50; ++attempt) {
    if (const Cell cell = any_cell(); terrain_under(cell) != 0) return cell;
  }
  return std::nullopt;
}

std::array<Cell, 2> RuleTruth::any_edge() {
  for (;;) {
    const Cell from = any_cell();
    const Cell to = plus(from, kAround[random.below(8)]);
    if (contains(to) && share_a_side(from, to)) return {from, to};
  }
}

size_t RuleTruth::number(Cell cell) const {
  return static_cast<size_t>((cell.y - map.origin.y) * map.width + cell.x - map.origin.x);
}

std::vector<Cell> RuleTruth::cells() const {
  std::vector<Cell> all;
  all.reserve(static_cast<size_t>(map.width) * map.height);
  for (int32_t at = 0; at < map.width * map.height; ++at)
    all.push_back(plus(map.origin, {at % map.width, at / map.width}));
  return all;
}

bool RuleTruth::contains(Cell cell) const {
  return cell.x >= map.origin.x && cell.x < map.origin.x + map.width && cell.y >= map.origin.y &&
         cell.y < map.origin.y + map.height;
}

std::array<double, 2> RuleTruth::centre(Cell cell) const {
  if (!is_staggered()) return {1.0 * cell.x, 1.0 * cell.y};
  const bool columns = stagger() >= 2;
  const int32_t line = columns ? cell.x : cell.y;
  const bool shifted = (line % 2 != 0) == (stagger() % 2 == 0);
  const double along =
      ((columns ? cell.y : cell.x) + (shifted ? 0.5 : 0)) * (is_hex() ? 1 : std::numbers::sqrt2);
  const double across = line * std::sqrt(is_hex() ? 0.75 : 0.5);
  return columns ? std::array{across, along} : std::array{along, across};
}

bool RuleTruth::share_a_side(Cell a, Cell b) const {
  return std::abs(std::hypot(centre(a)[0] - centre(b)[0], centre(a)[1] - centre(b)[1]) - 1) < 1e-9;
}

void RuleTruth::set_edge(Cell from, Cell to, pf_edge edge) {
  const auto set = [&](const Crossing& crossing, bool barred) {
    barred_.erase(crossing);
    if (edge == PF_EDGE_AS_BUILT ? built_.contains(crossing) : barred) barred_.insert(crossing);
  };
  set({from.x, from.y, to.x, to.y}, edge == PF_EDGE_WALL);
  set({to.x, to.y, from.x, from.y}, edge != PF_EDGE_OPEN);
}

bool RuleTruth::is_barred(Cell from, Cell to) const {
  return barred_.contains({from.x, from.y, to.x, to.y});
}

bool RuleTruth::agent_is_barred(Cell from, Cell to) const {
  for (int32_t part = 0; part < size_ * size_; ++part) {
    const Cell offset{part % size_, part / size_};
    if (is_barred(plus(from, offset), plus(to, offset))) return true;
  }
  return false;
}

uint16_t RuleTruth::terrain_under(Cell place) const {
  uint16_t dearest = 0;
  for (int32_t part = 0; part < size_ * size_; ++part) {
    const Cell cell = plus(place, {part % size_, part / size_});
    if (!contains(cell) || map.terrain[number(cell)] == 0) return 0;
    for (const Cell before : {Cell{cell.x - 1, cell.y}, Cell{cell.x, cell.y - 1}}) {
      if (before.x >= place.x && before.y >= place.y && is_barred(before, cell) &&
          is_barred(cell, before))
        return 0;
    }
    dearest = std::max(dearest, map.terrain[number(cell)]);
  }
  return dearest;
}

double RuleTruth::step_cost(Cell from, Cell to) const {
  if (terrain_under(from) == 0 || terrain_under(to) == 0) return INFINITY;
  const double terrain = (terrain_under(from) + terrain_under(to)) / 200.0;
  if (share_a_side(from, to)) return agent_is_barred(from, to) ? INFINITY : terrain;
  if (is_staggered() || options.moves == PF_MOVES_FOUR || std::abs(from.x - to.x) != 1 ||
      std::abs(from.y - to.y) != 1)
    return INFINITY;
  int may_be_blocked = options.moves == PF_MOVES_CUT_BOTH  ? 2
                       : options.moves == PF_MOVES_CUT_ONE ? 1
                                                           : 0;
  for (const Cell beside : {Cell{from.x, to.y}, Cell{to.x, from.y}}) {
    if (agent_is_barred(from, beside) || agent_is_barred(beside, to)) return INFINITY;
    if (terrain_under(beside) == 0) --may_be_blocked;
  }
  return may_be_blocked >= 0 ? terrain * std::numbers::sqrt2 : INFINITY;
}

std::vector<double> RuleTruth::costs(Cell start, bool backward) const {
  const std::vector<Cell> all = cells();
  std::vector<double> best(all.size(), INFINITY);
  std::priority_queue<std::pair<double, size_t>> open;
  const auto relax = [&](Cell cell, double cost) {
    if (std::isinf(cost) || terrain_under(cell) == 0 || cost >= best[number(cell)]) return;
    best[number(cell)] = cost;
    open.emplace(-cost, number(cell));
  };
  for (relax(start, 0); !open.empty();) {
    const auto [key, at] = open.top();
    open.pop();
    if (-key > best[at]) continue;
    for (const Cell offset : kAround) {
      const Cell next = plus(all[at], offset);
      relax(next, best[at] + (backward ? step_cost(next, all[at]) : step_cost(all[at], next)));
    }
    for (const compiler::Link& link : options.links) {
      Cell from{static_cast<int32_t>(link.from.x), static_cast<int32_t>(link.from.y)};
      Cell to{static_cast<int32_t>(link.to.x), static_cast<int32_t>(link.to.y)};
      if (backward) std::swap(from, to);
      if (number(from) == at) relax(to, best[at] + link.cost);
      if (number(to) == at && !link.one_way) relax(from, best[at] + link.cost);
    }
  }
  return best;
}

}  // namespace pf::test
