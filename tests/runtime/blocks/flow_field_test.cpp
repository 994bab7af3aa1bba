#include "runtime/grid/blocks/flow_field.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "tests/support/linked_grid.hpp"

namespace pf::test {
namespace {

using rt::Direction;

std::vector<double> nearest_costs(const LinkedGrid& grid, std::span<const pf_cell> goals,
                                  bool towards) {
  std::vector<double> nearest(grid.view().cell_count(), INFINITY);
  for (const pf_cell goal : goals) {
    std::ranges::transform(nearest, grid.best_costs(goal, towards), nearest.begin(),
                           [](double a, double b) { return std::min(a, b); });
  }
  return nearest;
}

// What it costs to take the field's step at `cell` and go on from there.
double cost_by_step(const LinkedGrid& grid, const rt::FlowField& field, pf_cell cell,
                    bool outward) {
  const Direction step = field.step_at(cell);
  if (step == Direction::kUnreached) return INFINITY;
  if (step == Direction::kNone) return 0;
  if (step != Direction::kLink) {
    const pf_cell next = moved(cell, step);
    return grid.line_cost(cell, next).value() + grid.in_steps(field.cost_at(next));
  }
  const rt::GridLink link = field.link_at(cell);
  const auto cost =
      outward ? grid.link_cost(link.id, link.to, cell) : grid.link_cost(link.id, cell, link.to);
  return cost.value() + grid.in_steps(field.cost_at(link.to));
}

void check_field(const LinkedGrid& grid, rt::FlowField& field, std::span<const pf_cell> goals,
                 const rt::FlowOptions& options) {
  field.flood(goals, options);
  std::vector<double> distances(grid.view().cell_count(), -1);
  std::vector<uint8_t> steps(distances.size(), 99);
  field.write(distances, steps);
  const std::vector<double> best = nearest_costs(grid, goals, !options.outward);
  const double limit = options.limit;
  for (int32_t number = 0; number < std::ssize(best); ++number) {
    const pf_cell cell = {number % grid.map().width, number / grid.map().width};
    const bool within = best[number] <= limit || same_cost(best[number], limit);
    REQUIRE(same_cost(distances[number], within ? best[number] : INFINITY));
    REQUIRE(steps[number] == static_cast<uint8_t>(field.step_at(cell)));
    REQUIRE(same_cost(cost_by_step(grid, field, cell, options.outward), distances[number]));
  }
}

}  // namespace

TEST_CASE("a flow field gives each cell within its limit a best cost and step, either way") {
  for (uint32_t seed = 0; seed < 240; ++seed) {
    CAPTURE(seed);
    const LinkedGrid grid = LinkedGrid::random(seed, seed % 7 < 2);
    rt::FlowField field;
    REQUIRE(field.allocate({}, grid.view()));
    Random random(seed);
    for (int round = 0; round < 4; ++round) {
      std::vector<pf_cell> goals(random.between(round == 0 ? 1 : 0, 3));
      for (pf_cell& goal : goals) goal = random_cell(grid.map(), random);
      rt::FlowOptions options{.outward = round >= 2};
      if (round % 2 == 1) options.limit = random.below(20);
      check_field(grid, field, goals, options);
    }
  }
}

TEST_CASE("a flow field leaves its cells' memory untouched until it floods") {
  constexpr int32_t kSide = 1024;
  std::vector<std::vector<uint64_t>> blocks;
  const pf_allocator zeroing{
      .allocate = [](void* user, size_t size) -> void* {
        return static_cast<decltype(blocks)*>(user)->emplace_back(size / 8 + 1).data();
      },
      .user = &blocks};
  const LinkedGrid grid(grid_from(std::vector(kSide, std::string(kSide, '.'))), 8);
  rt::FlowField field;
  REQUIRE(field.allocate(zeroing, grid.view()));
  ptrdiff_t written = 0;
  for (const auto& block : blocks) written += std::ssize(block) - std::ranges::count(block, 0U);
  CHECK(written < kSide * kSide / 8);
}

}  // namespace pf::test
