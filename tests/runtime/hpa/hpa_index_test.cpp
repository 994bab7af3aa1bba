#include <doctest/doctest.h>
#include <tbb/task_arena.h>

#include "compiler/emit/write_hpa.hpp"
#include "pf/compiler/error.hpp"
#include "runtime/grid/hpa/read_hpa.hpp"
#include "tests/runtime/hpa/hierarchy.hpp"

namespace pf::test {
namespace {

GridMap cut_out(const GridMap& map, const rt::Rectangle& cells) {
  GridMap part{cells.width(), cells.height()};
  cells.for_each([&](pf_cell cell) { part.terrain.push_back(map.at(cell.x, cell.y)); });
  return part;
}

std::vector<uint8_t> section_of(const compiler::HpaIndex& index) {
  const compiler::Section section = compiler::write_hpa(index.view());
  return {section.bytes.data(), section.bytes.data() + section.bytes.size()};
}

}  // namespace

TEST_CASE("the finest clusters hold the best costs between their doors") {
  for (uint32_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    const LinkedGrid grid = LinkedGrid::random(seed, seed % 2 == 0);
    const int moves = grid.view().moves == rt::Moves::kFour ? 4 : 8;
    const compiler::HpaIndex index = compiler::build_hpa(grid.view(), {.cluster_size = 9});
    index.view().for_each_cluster(0, [&](const rt::Rectangle& cells, rt::Cluster cluster) {
      const auto inside = [&](size_t door) {
        return pf_cell{cluster.door(door).x - cells.left, cluster.door(door).y - cells.top};
      };
      if (cluster.door_count() == 0) return;
      const std::vector<double> best = dijkstra_costs(cut_out(grid.map(), cells), moves, inside(0));
      for (size_t door = 1; door < cluster.door_count(); ++door) {
        const double least = best[inside(door).y * cells.width() + inside(door).x];
        const auto stored = static_cast<double>(rt::unpack_cost(cluster.costs_from(0)[door]));
        REQUIRE(stored / rt::kFineStraight ==
                doctest::Approx(std::isinf(least) ? 0 : least).epsilon(1e-3));
      }
    });
  }
}

TEST_CASE("any thread count builds the same index") {
  const LinkedGrid grid(random_grid(8, 300), 8);
  const auto build_on = [&](int threads) {
    return tbb::task_arena(threads).execute(
        [&] { return section_of(compiler::build_hpa(grid.view(), {8, 3})); });
  };
  CHECK(build_on(1) == build_on(tbb::task_arena::automatic));
}

TEST_CASE("options out of range are refused with the range") {
  const LinkedGrid grid(grid_from({"...."}), 8);
  for (const rt::HpaOptions options : {rt::HpaOptions{1, 0}, {129, 0}, {-4, 0}, {0, 9}, {0, -1}}) {
    CHECK_THROWS_WITH_AS(compiler::build_hpa(grid.view(), options),
                         doctest::Contains("from 2 to 128"), compiler::Error);
  }
}

TEST_CASE("a section reads back as it was written, and only for a grid of its size") {
  const LinkedGrid grid(random_grid(8, 100), 8);
  const compiler::HpaIndex index = compiler::build_hpa(grid.view(), {6, 3});
  const std::vector<uint8_t> bytes = section_of(index);
  rt::HpaView read;
  REQUIRE(rt::read_hpa({bytes}, grid.view(), read));
  CHECK(std::ranges::equal(read.words, index.words));
  CHECK(std::ranges::equal(read.first_word, index.first_word));
  CHECK(!rt::read_hpa({bytes}, LinkedGrid(grid_from({"...."}), 8).view(), read));
}

TEST_CASE("a damaged section is refused, or else its queries end") {
  int refused = 0;
  int caught_later = 0;
  for (uint32_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    GridMap map = random_grid(seed, 120);
    if (seed % 2 == 0) add_random_terrain(map, seed);
    const LinkedGrid grid(map, 8);
    const compiler::HpaIndex index = compiler::build_hpa(grid.view(), {8, 3});
    Random random(seed);
    for (int attempt = 0; attempt < 30; ++attempt) {
      std::vector<uint8_t> bytes = section_of(index);
      const size_t at = random.below(attempt % 3 == 0 ? 40 : bytes.size());
      std::fill_n(&bytes[at], std::min<size_t>(bytes.size() - at, 1 + attempt % 2 * 6),
                  random.below(256));
      rt::HpaView hpa;
      if (!rt::read_hpa({bytes}, grid.view(), hpa)) {
        ++refused;
        continue;
      }
      rt::HpaSearch search;
      REQUIRE(search.allocate({}, hpa.layout, 0, 0));
      for (int trip = 0; trip < 4; ++trip) {
        const std::optional<pf_cell> start = grid.random_open_cell(random);
        const std::optional<pf_cell> goal = grid.random_open_cell(random);
        if (start && goal && search.find_path(grid.view(), hpa, *start, *goal) == PF_DAMAGED)
          ++caught_later;
      }
    }
  }
  CHECK(refused > 100);
  CHECK(caught_later > 0);
}

}  // namespace pf::test
