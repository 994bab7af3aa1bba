#include <algorithm>
#include <atomic>
#include <thread>

#include "tests/runtime/api/edited_level.hpp"
#include "tests/support/mesh_oracle.hpp"

namespace pf::test {
namespace {

Map open_square(int32_t side) {
  Map map;
  REQUIRE(map.create_grid(std::vector<uint8_t>(static_cast<size_t>(side) * side, 1), side, side) ==
          PF_OK);
  return map;
}

// The only ordering between the threads is `busy`, so ThreadSanitizer sees any shared memory.
template <class Point, class Edit>
void check_worker_beside_commits(const Map& map, Point start, Point goal, Edit edit) {
  World world = world_for(map);
  World snapshot;
  REQUIRE(snapshot.create_snapshot(world) == PF_OK);
  const auto ask = [&](Query& query, std::vector<double>& costs) {
    for (const Method method : {PF_AUTO, PF_HPA}) {
      if (query.use(method) != PF_OK) std::abort();
      (void)query.distance(start, goal, costs.emplace_back());
    }
  };
  constexpr int kJobs = 40;
  std::atomic<bool> busy = false;
  std::vector<double> found;
  std::thread worker([&] {
    Query query;
    if (query.create(map, {.world = snapshot.get(), .other_methods = 1U << PF_HPA}) != PF_OK)
      std::abort();
    std::vector<double> stale;
    for (int job = 0; job < kJobs; ++job) {
      // The main thread may stage the next update during these.
      for (int count = 0; count < 3 && !busy; ++count) ask(query, stale);
      busy.wait(false);
      if (snapshot.commit() == PF_OK) ask(query, found);
      busy = false;
    }
  });

  Query query = query_for(map, {.world = world.get(), .other_methods = 1U << PF_HPA});
  std::vector<double> expected;
  for (int job = 0; job < kJobs;) {
    edit(world);
    CHECK(world.commit() == PF_OK);
    if (busy) continue;
    CHECK(snapshot.update_snapshot(PF_STAGE_ONLY) == PF_OK);
    ask(query, expected);
    ++job;
    busy = true;
    busy.notify_one();
  }
  worker.join();
  CHECK(found == expected);
  CHECK(std::ranges::min(found) < std::ranges::max(found));
}

}  // namespace

TEST_CASE("a snapshot stays as it was until it is updated, and then equals its world") {
  for (uint32_t seed = 0; seed < seeds(20); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    EditedLevel level(Level::random(seed, false));
    level.edit(random, false);
    World snapshot;
    REQUIRE(snapshot.create_snapshot(level.world) == PF_OK);
    for (int round = 0; round < 6; ++round) {
      const std::vector<std::byte> before = saved(level.world);
      for (int count = 0; count <= round % 3; ++count) level.edit(random, false);
      const Cell corner = level.map.info().origin;
      (void)level.world.set_edge(corner, {corner.x + 1, corner.y}, static_cast<pf_edge>(round % 4));
      REQUIRE(level.world.commit() == PF_OK);
      REQUIRE(snapshot.update_snapshot(PF_STAGE_ONLY) == PF_OK);
      REQUIRE(saved(snapshot) == before);
      // An update takes back the snapshot's own edits.
      if (round == 3) REQUIRE(snapshot.set_cells({corner, 1, 1}, 777) == PF_OK);
      if (round % 2 == 1) REQUIRE(snapshot.commit() == PF_OK);
      if (round != 1) REQUIRE(snapshot.update_snapshot() == PF_OK);
      REQUIRE(saved(snapshot) == saved(level.world));
    }
    CHECK(level.world.update_snapshot() == PF_BAD_ARGUMENT);
  }
}

TEST_CASE("a snapshot catches up with more commits than its world remembers") {
  const Map map = open_square(40);
  World world = world_for(map);
  REQUIRE(world.set_cells({{5, 30}, 3, 3}, 0) == PF_OK);
  REQUIRE(world.commit() == PF_OK);
  World snapshot;
  REQUIRE(snapshot.create_snapshot(world) == PF_OK);
  REQUIRE(world.restore_cells({{5, 30}, 3, 3}) == PF_OK);
  for (uint16_t cost = 1; cost < 5000; ++cost) {
    REQUIRE(world.set_cells({{cost % 40, cost % 7}, 1, 1}, cost) == PF_OK);
    REQUIRE(world.commit() == PF_OK);
  }
  REQUIRE(snapshot.update_snapshot() == PF_OK);
  CHECK(saved(snapshot) == saved(world));
}

TEST_CASE("a worker searches a grid's snapshot while its world commits") {
  constexpr int32_t kSide = 48;
  Random random(1);
  check_worker_beside_commits<Cell>(
      open_square(kSide), {0, 0}, {kSide - 1, kSide - 1}, [&](World& world) {
        const Cell cell{random.between(2, kSide - 5), random.between(2, kSide - 5)};
        uint32_t link = 0;
        CHECK(world.set_cells({cell, 3, 3}, static_cast<uint16_t>(random.below(4) * 70)) == PF_OK);
        CHECK(world.set_edge(cell, {cell.x + 1, cell.y}, static_cast<pf_edge>(random.below(4))) ==
              PF_OK);
        (void)world.remove_grid_link(link);
        CHECK(world.add_grid_link({{1, 1}, cell, 1}, link) == PF_OK);
      });
}

TEST_CASE("a worker searches a mesh's snapshot while its world commits") {
  const Map map = build(mesh_of(tiles_from(std::vector<std::string>(12, "......#....."))),
                        {.radius = 0.1, .links = {{{5.5, 6}, {7.5, 6}, 30}}});
  Random random(1);
  const auto anywhere = [&] {
    return Position{1 + 10 * random.fraction(), 1 + 10 * random.fraction()};
  };
  int added = 0;
  check_worker_beside_commits<Position>(map, {0.3, 0.3}, {11.7, 11.7}, [&](World& world) {
    uint32_t id = 0;
    // The first of these obstacles make the snapshot outgrow the worker's query.
    CHECK(world.add_obstacle({.base = anywhere(), .radius = 0.3}, id) == PF_OK);
    (void)world.move_obstacle(random.below(id + 1), anywhere());
    if (++added > 30) CHECK(world.remove_obstacle(random.below(30)) == PF_OK);
    CHECK(world.set_face(20 + random.below(4), random.below(2) == 0) == PF_OK);
    (void)world.remove_mesh_link(1);
    (void)world.add_mesh_link({anywhere(), anywhere(), 1}, id);
  });
}

}  // namespace pf::test
