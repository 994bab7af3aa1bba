#include "tests/support/grid_oracle.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <queue>

#include "tools/generate/grids.hpp"

namespace pf::test {
namespace {

using compiler::kBlocked;
using compiler::kPlain;
using compiler::Terrain;

template <class Change>
void change_random_rectangle(GridMap& map, Random& random, int32_t longest, Change change) {
  const pf_cell corner = random_cell(map, random);
  const int32_t right = std::min(map.width, corner.x + random.between(1, longest));
  const int32_t bottom = std::min(map.height, corner.y + random.between(1, longest));
  for (int32_t y = corner.y; y < bottom; ++y) {
    for (int32_t x = corner.x; x < right; ++x) change(map.at(x, y));
  }
}

void draw_line(GridMap& map, Random& random, pf_cell step, Terrain terrain) {
  pf_cell cell = random_cell(map, random);
  for (int32_t left = random.between(2, std::max(map.width, map.height) + 2); left > 0; --left) {
    if (cell.x < 0 || cell.y < 0 || cell.x >= map.width || cell.y >= map.height) return;
    map.at(cell.x, cell.y) = terrain;
    cell = {cell.x + step.x, cell.y + step.y};
  }
}

std::optional<double> step_cost(const GridMap& map, int moves, pf_cell from, pf_cell to) {
  const int dx = std::abs(to.x - from.x);
  const int dy = std::abs(to.y - from.y);
  if (std::max(dx, dy) != 1 || (moves == 4 && dx + dy != 1)) return std::nullopt;
  for (const pf_cell cell : {from, to, pf_cell{from.x, to.y}, pf_cell{to.x, from.y}}) {
    if (!is_open(map, cell)) return std::nullopt;
  }
  return std::sqrt(dx + dy) * (map.at(from.x, from.y) + map.at(to.x, to.y)) / (2 * kPlain);
}

}  // namespace

GridMap grid_from(const std::vector<std::string>& rows) {
  GridMap map{static_cast<int32_t>(rows[0].size()), static_cast<int32_t>(rows.size())};
  for (const std::string& row : rows) {
    for (const char letter : row) {
      const int cost = letter == '#' ? 0 : letter == '.' ? 1 : letter - '0';
      map.terrain.push_back(static_cast<Terrain>(cost * kPlain));
    }
  }
  return map;
}

GridMap random_grid(uint32_t seed, int32_t longest_side) {
  Random random(seed);
  GridMap map{random.between(2, longest_side), random.between(2, longest_side)};
  if (seed % 13 == 5) map.width = 1;
  if (seed % 13 == 6) map.height = 1;
  if (seed % 11 == 7)
    return compiler::generate_rooms(map.width, map.height, random.between(1, 7), seed);
  if (seed % 11 == 9)
    return compiler::generate_maze(map.width, map.height, random.between(1, 3), seed);
  const uint32_t style = seed % 4;
  if (style == 0)
    return compiler::generate_noise(map.width, map.height, 0.45 * random.fraction(), seed);
  map.terrain.assign(static_cast<size_t>(map.width) * map.height, style == 1 ? kBlocked : kPlain);
  for (int32_t count = random.between(1, map.width + map.height); count > 0; --count) {
    const int32_t coin = random.between(0, 1);
    if (style == 1) {
      draw_line(map, random, {coin, 1 - coin}, kPlain);
    } else if (style == 2 && count % 4 == 0) {
      draw_line(map, random, {2 * coin - 1, 1}, kBlocked);
    } else if (style == 3 && count % 2 == 0) {
      change_random_rectangle(map, random, 6, [](Terrain& cell) { cell = kBlocked; });
    }
  }
  return map;
}

void add_random_terrain(GridMap& map, uint32_t seed) {
  Random random(seed);
  for (int32_t count = random.between(1, 8); count > 0; --count) {
    const auto terrain = static_cast<Terrain>(random.between(1, 12) * 25);
    change_random_rectangle(map, random, 14, [&](Terrain& cell) {
      if (cell != kBlocked) cell = terrain;
    });
  }
}

pf_cell random_cell(const GridMap& map, Random& random) {
  return {random.between(0, map.width - 1), random.between(0, map.height - 1)};
}

bool is_open(const GridMap& map, pf_cell cell) {
  return cell.x >= 0 && cell.y >= 0 && cell.x < map.width && cell.y < map.height &&
         map.at(cell.x, cell.y) != kBlocked;
}

std::vector<double> dijkstra_costs(const GridMap& map, int moves, pf_cell start) {
  std::vector<double> costs(map.terrain.size(), std::numeric_limits<double>::infinity());
  using Entry = std::pair<double, int32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  if (is_open(map, start)) open.emplace(0, start.y * map.width + start.x);
  while (!open.empty()) {
    const auto [cost, number] = open.top();
    open.pop();
    if (cost >= costs[number]) continue;
    costs[number] = cost;
    const pf_cell from{number % map.width, number / map.width};
    for (int32_t neighbour = 0; neighbour < 9; ++neighbour) {
      const pf_cell to{from.x + neighbour % 3 - 1, from.y + neighbour / 3 - 1};
      const std::optional<double> step = step_cost(map, moves, from, to);
      if (step && std::isinf(costs[to.y * map.width + to.x])) {
        open.emplace(cost + *step, to.y * map.width + to.x);
      }
    }
  }
  return costs;
}

std::optional<double> walk_cost(const GridMap& map, int moves, std::span<const pf_cell> steps) {
  if (steps.empty() || !is_open(map, steps[0])) return std::nullopt;
  double total = 0;
  for (size_t index = 1; index < steps.size(); ++index) {
    const std::optional<double> step = step_cost(map, moves, steps[index - 1], steps[index]);
    if (!step) return std::nullopt;
    total += *step;
  }
  return total;
}

bool sees(const GridMap& map, pf_cell from, pf_cell to) {
  const int32_t dx = to.x - from.x;
  const int32_t dy = to.y - from.y;
  const auto side = [&](int32_t x, int32_t y) { return dx * (y - from.y) - dy * (x - from.x); };
  const auto [left, right] = std::minmax(from.x, to.x);
  const auto [top, bottom] = std::minmax(from.y, to.y);
  for (int32_t y = top; y <= bottom; ++y) {
    for (int32_t x = left; x <= right; ++x) {
      if (side(x, y) == 0 && !is_open(map, {x, y})) return false;
      if (x == right || y == bottom) continue;
      const auto [least, most] =
          std::minmax({side(x, y), side(x + 1, y), side(x, y + 1), side(x + 1, y + 1)});
      const bool free = is_open(map, {x, y}) && is_open(map, {x + 1, y}) &&
                        is_open(map, {x, y + 1}) && is_open(map, {x + 1, y + 1});
      if (least < 0 && most > 0 && !free) return false;
    }
  }
  return true;
}

}  // namespace pf::test
