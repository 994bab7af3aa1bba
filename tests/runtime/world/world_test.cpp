#include <doctest/doctest.h>

#include "runtime/grid/grid_kind.hpp"
#include "runtime/query/path_request.hpp"
#include "tests/runtime/world/played_world.hpp"

namespace pf::test {
namespace {

using compiler::kBlocked;
using compiler::kPlain;
using rt::Reach;

rt::Rectangle one_cell(int32_t x, int32_t y) { return {x, y, x, y}; }

// Asks HPA* about one agent of a world.
class HpaQuery {
 public:
  HpaQuery(const rt::GridWorld& world, uint32_t agent) {
    agent_.grid.view = world.agent(agent).base();
    request_->map().bind(agent_);
    request_->map().bind_world(world, agent);
    request_->search.use(PF_HPA);
    REQUIRE(request_->search.allocate({.methods = {PF_HPA}}));
  }
  /// -1 for no path.
  double cost(pf_cell start, pf_cell goal) {
    points.resize(agent_.grid.view.cell_count());
    pf_path path{};
    const pf_status status = request_->find_path(start, goal, 0, points, path);
    points.resize(path.count);
    return status == PF_OK ? path.cost : -1;
  }

  std::vector<pf_cell> points;

 private:
  rt::GridAgent agent_;
  std::unique_ptr<rt::PathRequest<rt::GridKind>> request_ =
      std::make_unique<rt::PathRequest<rt::GridKind>>();
};

// A world of one agent.
struct SmallWorld {
  explicit SmallWorld(const LinkedGrid& grid, int32_t cluster_size = 2) {
    const rt::BaseAgent base{grid.view(), {cluster_size}, true};
    REQUIRE(world.create({}, {&base, 1}) == PF_OK);
  }
  void commit(pf_status staged) {
    REQUIRE(staged == PF_OK);
    REQUIRE(world.commit() == PF_OK);
  }
  const rt::AgentWorld& agent() const { return world.agent(0); }
  double cost(pf_cell start, pf_cell goal) const { return HpaQuery(world, 0).cost(start, goal); }

  rt::GridWorld world;
};

// The waypoints and costs of some trips that depend only on the seed and the grid.
std::vector<double> answers(const rt::GridWorld& world, uint32_t agent, uint32_t seed) {
  const rt::GridView& grid = world.agent(agent).view();
  HpaQuery query(world, agent);
  Random random(seed);
  std::vector<double> found;
  for (int trip = 0; trip < 20; ++trip) {
    const pf_cell start = random_cell({grid.width(), grid.height()}, random);
    const pf_cell goal = random_cell({grid.width(), grid.height()}, random);
    found.push_back(static_cast<double>(world.agent(agent).reachable(start, goal)));
    found.push_back(query.cost(start, goal));
    for (const pf_cell cell : query.points) found.push_back(grid.cell_number(cell));
  }
  return found;
}

struct Budget {
  int64_t allocations_left = INT64_MAX;
  size_t bytes_held = 0;

  pf_allocator allocator() {
    const auto allocate = [](void* user, size_t bytes) -> void* {
      auto& budget = *static_cast<Budget*>(user);
      if (budget.allocations_left-- <= 0) return nullptr;
      budget.bytes_held += bytes;
      return std::malloc(bytes);
    };
    const auto release = [](void* user, void* memory, size_t bytes) {
      static_cast<Budget*>(user)->bytes_held -= bytes;
      std::free(memory);
    };
    return {allocate, release, this};
  }
};

}  // namespace

TEST_CASE("after any edits a world is what a fresh build gives, and undoing restores its paths") {
  for (uint32_t seed = 0; seed < 90; ++seed) {
    CAPTURE(seed);
    PlayedWorld played(seed);
    const auto last_agent = static_cast<uint32_t>(played.agent_count() - 1);
    const rt::AgentWorld& last = played.world.agent(last_agent);
    const std::vector<double> before = answers(played.world, last_agent, seed);
    Random random(seed);
    for (uint64_t commits = 1; commits <= 10; ++commits) {
      played.stage_random_edits(random);
      REQUIRE(played.world.commit() == PF_OK);
      REQUIRE(played.world.commit_count() == commits);
      played.check(random);
    }
    REQUIRE(played.world.restore_all() == PF_OK);
    REQUIRE(played.world.commit() == PF_OK);
    REQUIRE(last.unchanged());
    REQUIRE(last.view().cost_scale() == last.base().cost_scale());
    REQUIRE(answers(played.world, last_agent, seed) == before);
  }
}

TEST_CASE("a commit that runs out of memory changes nothing, and can be tried again") {
  for (uint32_t seed = 0; seed < 15; ++seed) {
    CAPTURE(seed);
    Budget budget;
    {
      PlayedWorld played(seed, budget.allocator());
      Random random(seed);
      for (int round = 0; round < 3; ++round) {
        const std::vector<double> before = answers(played.world, 0, seed);
        const size_t saved_size = rt::save_edits(played.world, {});
        played.stage_random_edits(random);
        for (int64_t allowed = 0;; allowed += 1 + allowed / 4) {
          budget.allocations_left = allowed;
          const pf_status status = played.world.commit();
          if (status == PF_OK) break;
          REQUIRE(status == PF_OUT_OF_MEMORY);
          REQUIRE(answers(played.world, 0, seed) == before);
          REQUIRE(rt::save_edits(played.world, {}) == saved_size);
        }
        budget.allocations_left = INT64_MAX;
        played.check(random);
      }
    }
    CHECK(budget.bytes_held == 0);
  }
}

TEST_CASE("a world that cannot be created leaks nothing") {
  const PlayedWorld played(2);
  pf_status status = PF_OUT_OF_MEMORY;
  for (int64_t allowed = 0; status == PF_OUT_OF_MEMORY; ++allowed) {
    Budget budget{allowed};
    status = rt::GridWorld().create(budget.allocator(), played.bases);
    REQUIRE(budget.bytes_held == 0);
  }
  CHECK(status == PF_OK);
}

TEST_CASE("a small commit rebuilds as many clusters on a large map as on a small one") {
  const auto allocations = [](size_t side) {
    const LinkedGrid grid(grid_from(std::vector(side, std::string(side, '.'))), 8);
    const rt::BaseAgent base{grid.view(), {16, 3}, true};
    Budget budget;
    rt::GridWorld world;
    REQUIRE(world.create(budget.allocator(), {&base, 1}) == PF_OK);
    const int64_t before = budget.allocations_left;
    REQUIRE(world.set({30, 30, 34, 34}, kBlocked) == PF_OK);
    REQUIRE(world.commit() == PF_OK);
    return before - budget.allocations_left;
  };
  CHECK(allocations(640) <= allocations(160));
}

TEST_CASE("closing and opening a gap changes the path, and undoing both brings it back") {
  const LinkedGrid grid(grid_from({"..#..", "..#..", "....."}), 4);
  SmallWorld game(grid);
  CHECK(game.cost({0, 0}, {4, 0}) == 8);
  REQUIRE(game.world.set(one_cell(2, 2), kBlocked) == PF_OK);
  CHECK(game.cost({0, 0}, {4, 0}) == 8);
  game.commit(PF_OK);
  CHECK(game.cost({0, 0}, {4, 0}) == -1);
  CHECK(game.agent().reachable({0, 0}, {4, 0}) == Reach::kNo);
  CHECK(game.agent().only_dearer());
  game.commit(game.world.set(one_cell(2, 0), kPlain));
  CHECK(game.cost({0, 0}, {4, 0}) == 4);
  CHECK(!game.agent().only_dearer());
  REQUIRE(game.world.set(one_cell(2, 0), kBlocked) == PF_OK);
  game.commit(game.world.set(one_cell(2, 2), kPlain));
  CHECK(game.cost({0, 0}, {4, 0}) == 8);
  CHECK(game.agent().unchanged());
}

TEST_CASE("a uniform grid has terrain only while a cell is re-costed") {
  LinkedGrid grid(grid_from({"..#.."}), 8);
  grid.add_link({1, 0}, {3, 0}, 5);
  SmallWorld game(grid);
  game.commit(game.world.set(one_cell(0, 0), 3 * kPlain));
  CHECK(game.cost({0, 0}, {4, 0}) == 8);
  game.commit(game.world.restore(one_cell(0, 0)));
  CHECK(game.agent().view().terrain == nullptr);
  CHECK(game.cost({0, 0}, {4, 0}) == 7);
}

TEST_CASE("no wall is reachable, and only one-way links leave doubt") {
  LinkedGrid grid(grid_from({".#.#.#."}), 4);
  grid.add_link({0, 0}, {2, 0}, 1);
  grid.add_link({2, 0}, {0, 0}, 1);
  grid.add_link({2, 0}, {4, 0}, 1);
  SmallWorld game(grid, 4);
  CHECK(game.agent().reachable({0, 0}, {1, 0}) == Reach::kNo);
  CHECK(game.agent().reachable({0, 0}, {-9, 0}) == Reach::kNo);
  CHECK(game.agent().reachable({2, 0}, {0, 0}) == Reach::kYes);
  CHECK(game.agent().reachable({0, 0}, {4, 0}) == Reach::kMaybe);
  CHECK(game.agent().reachable({0, 0}, {6, 0}) == Reach::kNo);
  game.commit(game.world.switch_link(2, false));
  CHECK(game.agent().reachable({0, 0}, {4, 0}) == Reach::kNo);
}

TEST_CASE("restoring a door lets no boat onto land") {
  const LinkedGrid land(grid_from({"...##"}), 4);
  const LinkedGrid water(grid_from({"###.."}), 4);
  const std::array<rt::BaseAgent, 2> agents{{{land.view()}, {water.view()}}};
  rt::GridWorld world;
  REQUIRE(world.create({}, agents) == PF_OK);
  REQUIRE(world.set(one_cell(2, 0), kBlocked) == PF_OK);
  REQUIRE(world.restore(one_cell(2, 0)) == PF_OK);
  REQUIRE(world.commit() == PF_OK);
  CHECK(world.agent(0).reachable({0, 0}, {2, 0}) == Reach::kYes);
  CHECK(world.agent(1).reachable({4, 0}, {2, 0}) == Reach::kNo);
}

TEST_CASE("a bad edit is refused and stages nothing") {
  const LinkedGrid grid(grid_from({"...", "..."}), 4);
  SmallWorld game(grid);
  CHECK(game.world.set({1, 1, 3, 1}, kBlocked) == PF_OUT_OF_BOUNDS);
  CHECK(game.world.restore({INT32_MIN, 0, INT32_MAX, 0}) == PF_OUT_OF_BOUNDS);
  CHECK(game.world.stamp({2, 0, 1, 0}, &kPlain) == PF_BAD_ARGUMENT);
  CHECK(game.world.set(one_cell(0, 0), kBlocked, 1) == PF_BAD_ARGUMENT);
  CHECK(game.world.switch_link(0, false) == PF_BAD_ARGUMENT);
  game.commit(PF_OK);
  CHECK(game.world.commit_count() == 0);

  rt::BaseAgent any_angle{grid.view()};
  any_angle.view.moves = rt::Moves::kAnyAngle;
  CHECK(rt::GridWorld().create({}, {&any_angle, 1}) == PF_UNSUPPORTED_METHOD);
}

}  // namespace pf::test
