#include <atomic>
#include <thread>

#include "tests/runtime/api/edited_level.hpp"

namespace pf::test {
namespace {

Map open_square(int32_t side) {
  Map map;
  REQUIRE(map.create_grid(std::vector<uint8_t>(static_cast<size_t>(side) * side, 1), side, side) ==
          PF_OK);
  return map;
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

// The only ordering between the threads is `busy`, so ThreadSanitizer sees any shared memory.
TEST_CASE("a worker searches a snapshot while its world commits") {
  constexpr int32_t kSide = 48;
  const Map map = open_square(kSide);
  World world = world_for(map);
  World snapshot;
  REQUIRE(snapshot.create_snapshot(world) == PF_OK);
  constexpr int kJobs = 40;
  std::atomic<bool> busy = false;
  std::vector<double> found;
  std::thread worker([&] {
    Query query;
    if (query.create(map, {.world = snapshot.get(), .other_methods = 1U << PF_HPA}) != PF_OK)
      std::abort();
    for (int job = 0; job < kJobs; ++job) {
      busy.wait(false);
      double cost = -1;
      if (snapshot.commit() == PF_OK)
        (void)query.distance(Cell{0, 0}, {kSide - 1, kSide - 1}, cost);
      found.push_back(cost);
      busy = false;
    }
  });

  Query query = query_for(map, {.world = world.get()});
  Random random(1);
  std::vector<double> expected;
  uint32_t link = 0;
  CHECK(world.add_grid_link({{1, 1}, {9, 9}, 1}, link) == PF_OK);
  while (expected.size() < kJobs) {
    const Cell cell{random.between(2, kSide - 5), random.between(2, kSide - 5)};
    CHECK(world.set_cells({cell, 3, 3}, static_cast<uint16_t>(random.below(4) * 70)) == PF_OK);
    CHECK(world.remove_grid_link(link) == PF_OK);
    CHECK(world.add_grid_link({{1, 1}, cell, 1}, link) == PF_OK);
    CHECK(world.commit() == PF_OK);
    if (busy) continue;
    CHECK(snapshot.update_snapshot(PF_STAGE_ONLY) == PF_OK);
    CHECK(query.distance(Cell{0, 0}, {kSide - 1, kSide - 1}, expected.emplace_back()) == PF_OK);
    busy = true;
    busy.notify_one();
  }
  worker.join();
  CHECK(found == expected);
}

}  // namespace pf::test
