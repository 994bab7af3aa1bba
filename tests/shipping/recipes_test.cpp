#include <doctest/doctest.h>

#include "docs/examples/recipes.hpp"
#include "pf/compiler/compile.hpp"
#include "tests/support/grid_oracle.hpp"
#include "tests/support/temp_folder.hpp"

namespace pf::test {
namespace {

namespace fs = std::filesystem;

GridMap winding() {
  return grid_from({"........", "#######.", "........", ".#######", "........"});
}
constexpr Cell kStart{0, 0}, kGoal{7, 4};
constexpr double kWindingCost = 25;

class CountingHeap : public std::pmr::memory_resource {
 public:
  size_t bytes_held = 0;

 private:
  void* do_allocate(size_t size, size_t alignment) override {
    bytes_held += size;
    return std::pmr::new_delete_resource()->allocate(size, alignment);
  }
  void do_deallocate(void* memory, size_t size, size_t alignment) override {
    bytes_held -= size;
    std::pmr::new_delete_resource()->deallocate(memory, size, alignment);
  }
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

double cost_of_trip(Query& query) {
  double cost = 0;
  CHECK(query.distance(kStart, kGoal, cost) == PF_OK);
  return cost;
}

TEST_CASE("a map opened from an asset takes its memory from the game's heap, and gives it back") {
  const std::vector<uint8_t> asset = compile(winding()).bytes;
  CountingHeap heap;
  {
    Map map;
    REQUIRE(recipes::open_asset(as_bytes(std::span(asset)), heap, map) == PF_OK);
    CHECK(heap.bytes_held > 0);
    Query query;
    REQUIRE(query.create(map) == PF_OK);
    CHECK(cost_of_trip(query) == kWindingCost);
  }
  CHECK(heap.bytes_held == 0);
}

TEST_CASE("workers that share a map get Dijkstra's costs") {
  const GridMap grid = winding();
  const std::vector<uint8_t> bytes = compile(grid).bytes;
  Map map;
  REQUIRE(map.open(bytes.data(), bytes.size()) == PF_OK);
  std::vector<Query> queries(3);
  for (Query& query : queries) REQUIRE(query.create(map) == PF_OK);

  std::vector<recipes::Trip> trips(grid.terrain.size());
  for (int32_t cell = 0; cell < grid.width * grid.height; ++cell) {
    trips[cell] = {kStart, {cell % grid.width, cell / grid.width}};
  }
  recipes::measure_trips(queries, trips);
  const std::vector<double> costs = dijkstra_costs(grid, 8, kStart);
  for (size_t i = 0; i < trips.size(); ++i) CHECK(trips[i].cost == costs[i]);
}

TEST_CASE("a unit on a frame budget gets its whole path after several frames") {
  const std::vector<uint8_t> bytes = compile(winding()).bytes;
  Map map;
  REQUIRE(map.open(bytes.data(), bytes.size()) == PF_OK);
  recipes::Unit unit;
  REQUIRE(unit.query.create(map, {.method = PF_ASTAR}) == PF_OK);

  unit.order(kStart, kGoal);
  int frames = 0;
  for (; unit.status == PF_IN_PROGRESS; ++frames) unit.each_frame(4);
  CHECK(frames > 3);
  CHECK(unit.status == PF_OK);
  CHECK(unit.path.cost == kWindingCost);
  CHECK(unit.points.back().y == kGoal.y);

  unit.order(kStart, {-5, kGoal.y});
  while (unit.status == PF_IN_PROGRESS) unit.each_frame(4);
  CHECK(unit.status == PF_PARTIAL);
  CHECK(unit.points[unit.path.count - 1] == Cell{0, kGoal.y});
  unit.order(kStart, {-5, kStart.y});
  while (unit.status == PF_IN_PROGRESS) unit.each_frame(4);
  CHECK((unit.status == PF_PARTIAL && unit.path.count == 1));
}

TEST_CASE("a reload takes a good file, and keeps the old level when the file is bad") {
  const TempFolder folder;
  const fs::path file = folder.path() / "level.pfa";
  std::unique_ptr<recipes::Level> level;
  compiler::replace_file(file, compile(winding(), {.compress = false}).bytes);
  REQUIRE(recipes::reload(file.c_str(), level) == PF_OK);

  folder.write("level.pfa", "half a download");
  CHECK(recipes::reload(file.c_str(), level) == PF_NOT_AN_ARTIFACT);
  CHECK(cost_of_trip(level->query) == kWindingCost);

  GridMap breached = winding();
  breached.at(0, 1) = compiler::kPlain;
  compiler::replace_file(file, compile(breached).bytes);
  REQUIRE(recipes::reload(file.c_str(), level) == PF_OK);
  CHECK(cost_of_trip(level->query) == 11);
}

}  // namespace
}  // namespace pf::test
