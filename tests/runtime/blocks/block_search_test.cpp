#include <doctest/doctest.h>

#include <queue>

#include "runtime/grid/blocks/block_astar.hpp"
#include "runtime/grid/blocks/descent.hpp"
#include "tests/support/linked_grid.hpp"

namespace pf::test {
namespace {

using rt::Cost;

// Terrain from the cheapest to the dearest, so that some blocks do not fit 32 bits.
void add_extreme_terrain(GridMap& map, Random& random) {
  constexpr std::array<compiler::Terrain, 5> kTerrains{1, 100, 2500, 40000, UINT16_MAX};
  const uint32_t first = random.below(kTerrains.size());
  const uint32_t kinds = 2 + random.below(3);
  for (compiler::Terrain& cell : map.terrain) {
    if (cell != compiler::kBlocked)
      cell = kTerrains[(first + random.below(kinds)) % kTerrains.size()];
  }
}

// Allows any steps between open cells, which makes some one-way and lets some cut corners.
std::vector<uint8_t> random_masks(const GridMap& map, Random& random) {
  std::vector<uint8_t> masks;
  rt::Rectangle::of_size(map.width, map.height).for_each([&](pf_cell cell) {
    masks.push_back(0);
    for (size_t way = 0; way < rt::kDirectionSteps.size(); ++way) {
      const pf_cell next = moved(cell, static_cast<rt::Direction>(way));
      if (is_open(map, cell) && is_open(map, next) && random.below(5) != 0)
        masks.back() |= static_cast<uint8_t>(1 << way);
    }
  });
  return masks;
}

// Dijkstra's search within `cells`, in the grid's own integer units.
std::vector<Cost> exact_costs(const rt::GridView& grid, const rt::Rectangle& cells, rt::Side side,
                              pf_cell seed) {
  std::vector<Cost> costs(grid.cell_count(), rt::kNoCost);
  std::priority_queue<std::pair<Cost, uint32_t>, std::vector<std::pair<Cost, uint32_t>>,
                      std::greater<>>
      open;
  for (open.emplace(0, grid.cell_number(seed)); !open.empty();) {
    const auto [cost, number] = open.top();
    open.pop();
    if (costs[number] != rt::kNoCost) continue;
    costs[number] = cost;
    const pf_cell cell = grid.cell_at(number);
    for (const pf_cell step : rt::kDirectionSteps) {
      const pf_cell next{cell.x + step.x, cell.y + step.y};
      if (cells.contains(next) && grid.open.test(next) &&
          (side == rt::kForward ? grid.can_step(cell, next) : grid.can_step(next, cell)))
        open.emplace(cost + grid.step_cost(cell, next), grid.cell_number(next));
    }
  }
  return costs;
}

// Returns how many of the instruction sets held the costs in 64 bits.
int check_kernel(const rt::GridView& grid, const rt::Rectangle& cells, rt::Side side,
                 pf_cell seed) {
  const std::vector<Cost> best = exact_costs(grid, cells, side, seed);
  rt::BorderCosts unreached;
  unreached.fill(rt::kNoCost);
  const rt::BlockSeed start{rt::BlockField::index(cells, seed), 0};
  std::optional<std::array<Cost, 4>> keys;
  int wide = 0;
  for (int set = rt::widest_instruction_set(); set < rt::kInstructionSetCount; ++set) {
    CAPTURE(set);
    rt::BlockKernel kernel(static_cast<rt::InstructionSet>(set));
    rt::BlockField field;
    rt::BlockKernel::Outputs outputs{.bound = {{40, -7}, rt::kDiagonal, 200}};
    kernel.load(grid, {}, cells, side);
    rt::BlockGround ground;
    ground.load(grid, {}, cells, false);
    kernel.settle({{&unreached, &unreached, &unreached, &unreached}, {&start, 1}}, field, &outputs);
    std::array<uint32_t, rt::kBlockCells> ways{};
    if (!field.is_wide) kernel.find_steps(field, ways);
    bool same = true;
    cells.for_each([&](pf_cell cell) {
      const size_t index = rt::BlockField::index(cells, cell);
      const Cost cost = best[grid.cell_number(cell)];
      same &= field.at(index) == cost;
      if (cost != rt::kNoCost && !field.is_wide)
        same &= ways[index] == static_cast<uint32_t>(step_down(ground, side, field, cell, cost));
    });
    REQUIRE(same);
    REQUIRE(outputs.keys == keys.value_or(outputs.keys));
    keys = outputs.keys;
    wide += field.is_wide ? 1 : 0;
  }
  return wide;
}

}  // namespace

TEST_CASE("every instruction set settles a block to Dijkstra's costs, under any rule for steps") {
  int all_wide = 0;
  for (uint32_t seed = 0; seed < 900; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    GridMap map = random_grid(seed);
    if (seed % 4 == 1) add_random_terrain(map, seed);
    if (seed % 4 == 2) add_extreme_terrain(map, random);
    const LinkedGrid grid(map, seed % 5 == 0 ? 4 : 8);
    rt::GridView view = grid.view();
    const std::vector<uint8_t> masks = random_masks(map, random);
    if (seed % 3 == 0 && seed % 5 != 0) view.step_masks = masks.data();
    view.has_one_way_steps = view.step_masks != nullptr;
    if (seed % 9 == 0) view.diagonal_length = rt::kStraight;
    const std::optional<pf_cell> cell = grid.random_open_cell(random);
    if (!cell) continue;
    const rt::BlockLayout layout(map.width, map.height, seed % 7 == 0 ? random.between(1, 14) : 15);
    const int wide = check_kernel(view, layout.cells(layout.home(*cell)),
                                  random.below(2) == 0 ? rt::kForward : rt::kBackward, *cell);
    all_wide += wide == rt::kInstructionSetCount - rt::widest_instruction_set() ? 1 : 0;
  }
  CHECK(all_wide > 20);
}

TEST_CASE("a spiral within one block is settled exactly, at any terrain") {
  GridMap map = grid_from(std::vector(16, std::string(16, '#')));
  for (const compiler::Terrain terrain : std::array<compiler::Terrain, 3>{1, 100, UINT16_MAX}) {
    pf_cell at{0, 0};
    map.at(0, 0) = terrain;
    for (int32_t arm = 0, length = 15; length > 0;
         length -= arm % 2 == 0 && arm > 0 ? 2 : 0, ++arm) {
      for (int32_t step = 0; step < length; ++step) {
        at = moved(at, static_cast<rt::Direction>(arm % 4));
        map.at(at.x, at.y) = terrain;
      }
    }
    const LinkedGrid grid(map, 8);
    REQUIRE(exact_costs(grid.view(), {0, 0, 15, 15}, rt::kForward, at)[0] >
            120 * grid.view().step_cost({0, 0}, {1, 0}));
    check_kernel(grid.view(), {0, 0, 15, 15}, rt::kForward, at);
  }
}

TEST_CASE("block A* finds Dijkstra's cost and a path of that cost, with few fields or many") {
  for (uint32_t seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    GridMap map = random_grid(seed, 130);
    if (seed % 3 == 1) add_extreme_terrain(map, random);
    // A few cheap cells, which the heuristic must allow for.
    for (int count = seed % 3 == 2 ? 12 : 0; count > 0; --count) {
      const pf_cell cell = random_cell(map, random);
      map.at(cell.x, cell.y) = 1;
    }
    const LinkedGrid grid(map, seed % 5 == 0 ? 4 : 8);
    rt::GridView view = grid.view();
    const std::vector<uint8_t> masks = random_masks(map, random);
    if (seed % 5 == 1) view.step_masks = masks.data();
    view.has_one_way_steps = view.step_masks != nullptr;
    const std::optional<pf_cell> start = grid.random_open_cell(random);
    if (!start) continue;
    const std::vector<Cost> best =
        exact_costs(view, rt::Rectangle::of_size(map.width, map.height), rt::kForward, *start);

    rt::BlockSearch blocks;
    rt::GridPath path;
    REQUIRE(
        blocks.allocate({}, view, {map.width, map.height}, {.fields = seed % 2 == 0 ? 2U : 64U}));
    REQUIRE(path.reserve({}, view.cell_count() + 1, 0));
    for (int trip = 0; trip < 8; ++trip) {
      const pf_cell goal = grid.random_open_cell(random).value_or(*start);
      rt::BlockAStar search;
      search.begin(blocks, *start, goal);
      const pf_status status = search.advance(UINT64_MAX);
      REQUIRE(search.cost() == best[view.cell_number(goal)]);
      if (status != PF_OK) continue;
      path.start_at(*start);
      const rt::Descent descent = descend(blocks, path);
      REQUIRE((descent.status == PF_OK && descent.cost == search.cost()));
      REQUIRE(rt::same_cell(path.points().back(), goal));
    }
  }
}

}  // namespace pf::test
