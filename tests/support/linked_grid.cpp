#include "tests/support/linked_grid.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

namespace pf::test {

LinkedGrid::LinkedGrid(GridMap map, int moves) : map_(std::move(map)), moves_(moves) {
  REQUIRE(storage_.create({}, map_.width, map_.height,
                          moves == 4 ? rt::Moves::kFour : rt::Moves::kEight, map_.terrain.data()));
  view_ = storage_.view();
}

LinkedGrid LinkedGrid::random(uint32_t seed, bool with_terrain) {
  const bool large = seed % 11 == 0;
  GridMap map = random_grid(seed, large ? 150 : 30);
  if (with_terrain) add_random_terrain(map, seed);
  LinkedGrid grid(std::move(map), seed % 3 == 0 ? 4 : 8);
  Random random(seed);
  const int link_count = seed % 5 == 1 ? 3 : seed % 5 == 2 && !large ? 24 : 0;
  for (int link = 0; link < link_count; ++link) {
    const pf_cell from = random_cell(grid.map_, random);
    const pf_cell to = random_cell(grid.map_, random);
    grid.add_link(from, to, random.between(1, 12) / 2.0, random.below(8) != 0);
    if (link % 4 == 0) grid.add_link(from, to, random.between(1, 12) / 2.0);
  }
  return grid;
}

void LinkedGrid::add_link(pf_cell from, pf_cell to, double cost, bool enabled) {
  const auto units = static_cast<rt::Cost>(cost * static_cast<double>(view_.cost_scale()));
  const auto place = std::ranges::upper_bound(
      links_, view_.cell_number(from), {},
      [&](const rt::GridLink& link) { return view_.cell_number(link.from); });
  links_.insert(place, {from, to, units, static_cast<uint32_t>(links_.size()), enabled ? 1U : 0U});
  view_.links = links_;
  index_ = std::make_unique<rt::LinkIndex>();
  REQUIRE(index_->create({}, view_, links_.size()));
}

double LinkedGrid::in_steps(rt::Cost cost) const {
  return static_cast<double>(cost) / static_cast<double>(view_.cost_scale());
}

std::optional<pf_cell> LinkedGrid::random_open_cell(Random& random) const {
  for (int draw = 0; draw < 50; ++draw) {
    const pf_cell cell = random_cell(map_, random);
    if (is_open(map_, cell)) return cell;
  }
  return std::nullopt;
}

bool LinkedGrid::usable(const rt::GridLink& link) const {
  return link.enabled != 0 && is_open(map_, link.from) && is_open(map_, link.to);
}

std::vector<double> LinkedGrid::best_costs(pf_cell cell, bool towards) const {
  std::vector<double> costs = dijkstra_costs(map_, moves_, cell);
  for (bool improved = true; improved;) {
    improved = false;
    for (const rt::GridLink& link : links_) {
      const pf_cell entry = towards ? link.to : link.from;
      const pf_cell exit = towards ? link.from : link.to;
      const double cost = costs[view_.cell_number(entry)] + in_steps(link.cost);
      if (!usable(link) || cost >= costs[view_.cell_number(exit)]) continue;
      improved = true;
      std::ranges::transform(costs, dijkstra_costs(map_, moves_, exit), costs.begin(),
                             [&](double old, double walk) { return std::min(old, cost + walk); });
    }
  }
  return costs;
}

std::optional<double> LinkedGrid::line_cost(pf_cell from, pf_cell to) const {
  const int32_t dx = to.x - from.x;
  const int32_t dy = to.y - from.y;
  const int32_t count = std::max(std::abs(dx), std::abs(dy));
  if (count == 0 || dx % count != 0 || dy % count != 0) return std::nullopt;
  std::vector<pf_cell> steps;
  for (int32_t step = 0; step <= count; ++step) {
    steps.push_back({from.x + dx / count * step, from.y + dy / count * step});
  }
  return walk_cost(map_, moves_, steps);
}

std::optional<double> LinkedGrid::link_cost(uint32_t id, pf_cell from, pf_cell to) const {
  const auto link = std::ranges::find(links_, id, &rt::GridLink::id);
  if (link == links_.end() || !usable(*link) || !rt::same_cell(link->from, from) ||
      !rt::same_cell(link->to, to)) {
    return std::nullopt;
  }
  return in_steps(link->cost);
}

bool same_cost(double a, double b) { return a == b || std::abs(a - b) <= 1e-7 * std::min(a, b); }

}  // namespace pf::test
