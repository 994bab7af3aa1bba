#include <doctest/doctest.h>
#include <tbb/task_arena.h>

#include <atomic>

#include "compiler/base/random.hpp"
#include "compiler/index/ch/contract.hpp"
#include "compiler/index/ch/label_forecast.hpp"
#include "compiler/index/labels/hub_labels.hpp"
#include "compiler/index/small_cuts.hpp"
#include "compiler/lower/weighted_graph.hpp"
#include "pf/compiler/compile.hpp"
#include "pf/compiler/verify.hpp"

namespace pf::test {
namespace {

compiler::GridMap field_with_trees(int32_t side, uint32_t trees) {
  compiler::Random random(1);
  compiler::GridMap map{side, side,
                        std::vector(static_cast<size_t>(side) * side, compiler::kPlain)};
  for (; trees > 0; --trees) map.terrain[random.below(map.terrain.size())] = 0;
  return map;
}

// A ring, with node 0 joined to every second node of it. By seed, some spokes are one-way.
compiler::GraphMap wheel(uint32_t count, uint32_t seed) {
  compiler::Random random(seed);
  compiler::GraphMap map{count};
  const auto join = [&](uint32_t from, uint32_t to, uint64_t weight, bool both_ways) {
    map.arcs.push_back({from, to, weight});
    if (both_ways) map.arcs.push_back({to, from, weight});
  };
  for (uint32_t node = 1; node < count; ++node) {
    join(node, node % (count - 1) + 1, 1 + random.below(9), true);
    if (node % 2 == 0) join(0, node, 1 + random.below(40), seed % 2 == 0 || random.below(4) != 0);
  }
  return map;
}

// A square lattice with random weights, and `chords` more edges between random nodes.
compiler::GraphMap lattice(uint32_t side, uint32_t chords) {
  compiler::Random random(1);
  compiler::GraphMap map{side * side};
  const auto join = [&](uint32_t from, uint32_t to) {
    const uint64_t weight = 1 + random.below(20);
    map.arcs.insert(map.arcs.end(), {{from, to, weight}, {to, from, weight}});
  };
  for (uint32_t node = 0; node < map.node_count; ++node) {
    if (node % side > 0) join(node, node - 1);
    if (node >= side) join(node, node - side);
  }
  for (; chords > 0; --chords) {
    const uint32_t from = random.below(map.node_count);
    join(from, random.below(map.node_count));
  }
  return map;
}

// Whether a default build comes to this stage.
bool build_reaches(std::string_view stage, compiler::AnyMap map,
                   compiler::BuildOptions options = {}) {
  std::atomic<bool> reached = false;
  options.progress = [&](std::string_view now, int) {
    if (now == stage) reached = true;
  };
  compiler::compile(std::move(map), options);
  return reached;
}

// The artifact must outlive the map.
Map opened_artifact(const compiler::Artifact& artifact) {
  Map map;
  REQUIRE(map.open(artifact.bytes) == PF_OK);
  return map;
}

}  // namespace

TEST_CASE("the default leaves out an index that would not repay its work, and says how to get it") {
  const compiler::Artifact artifact = compiler::compile(field_with_trees(3072, 1'500'000));
  const Map map = opened_artifact(artifact);
  CHECK((!map.supports(PF_LABELS) && !map.supports(PF_CH)));
  for (const char* flag : {"--index labels", "--index ch"}) {
    CHECK(std::ranges::any_of(artifact.notes, [&](const std::string& note) {
      return note.find(flag) != std::string::npos;
    }));
  }
}

TEST_CASE("an open field with trees gets a ch, since its labels are slow to merge") {
  const compiler::Artifact artifact = compiler::compile(field_with_trees(1024, 1000));
  const Map map = opened_artifact(artifact);
  CHECK((!map.supports(PF_LABELS) && map.supports(PF_CH)));
}

TEST_CASE("the default keeps an index that is slight work, or that a grid cannot do without") {
  CHECK(opened_artifact(compiler::compile(field_with_trees(128, 10))).supports(PF_LABELS));
  CHECK(opened_artifact(compiler::compile(field_with_trees(128, 100), {.moves = PF_MOVES_ANY}))
            .supports(PF_LABELS));
}

TEST_CASE("only a graph with arcs between random places lacks small cuts") {
  const auto has_cuts = [](const compiler::GraphMap& map) {
    return compiler::has_small_cuts(compiler::lower_graph(map).graph);
  };
  CHECK(has_cuts(lattice(100, 0)));
  CHECK(has_cuts(lattice(100, 20)));
  CHECK(has_cuts(wheel(10'000, 0)));
  CHECK(!has_cuts(lattice(100, 5000)));
}

TEST_CASE("a contraction foretells the size of the labels") {
  const compiler::Graph graph = compiler::lower_graph(lattice(50, 0)).graph;
  compiler::WorkMeter meter;
  const double foretold =
      compiler::label_entries_in_order_of(compiler::contract(graph, meter, {}).value());
  const uint64_t entries =
      compiler::build_hub_labels(graph, UINT64_MAX, meter, {}).value().entry_count;
  CHECK(foretold / static_cast<double>(entries) == doctest::Approx(1).epsilon(0.3));
}

TEST_CASE("the default does not start an index that it is sure to leave out") {
  for (const char* stage : {"labelling", "contracting"}) {
    CHECK(!build_reaches(stage, lattice(150, 20'000)));
    CHECK(!build_reaches(stage, field_with_trees(1400, 150'000)));
  }
  CHECK(build_reaches("contracting", lattice(50, 0), {.budget_bytes = 250'000}));
  CHECK(!build_reaches("labelling", lattice(50, 0), {.budget_bytes = 250'000}));
  CHECK(build_reaches("labelling", lattice(50, 0)));
}

TEST_CASE("a ch is exact around a node of high degree") {
  for (uint32_t seed = 0; seed < 4; ++seed) {
    CAPTURE(seed);
    const compiler::Artifact artifact =
        compiler::compile(wheel(1500, seed), {.indexes = std::set{compiler::Index::kHierarchy}});
    CHECK(compiler::verify_answers(opened_artifact(artifact), 1000).faults.empty());
  }
}

TEST_CASE("contraction's work follows the size of a graph with a node of high degree") {
  const auto work_for = [](uint32_t count) {
    compiler::WorkMeter meter;
    REQUIRE(compiler::contract(compiler::lower_graph(wheel(count, 0)).graph, meter, {}));
    return meter.spent();
  };
  CHECK(work_for(20'000) < 20 * work_for(2'000));
}

TEST_CASE("builders count the same work on any number of threads, and stop when it is refused") {
  const compiler::Graph graph = compiler::lower_graph(wheel(1500, 1)).graph;
  const auto check = [](auto build) {
    std::array<compiler::WorkMeter, 2> meters;
    REQUIRE(tbb::task_arena(1).execute([&] { return build(meters[0]); }));
    REQUIRE(build(meters[1]));
    CHECK(meters[0].spent() == meters[1].spent());
    compiler::WorkMeter tight([&](compiler::Work work) { return work < meters[0].spent() / 2; });
    CHECK((!build(tight) && tight.refused()));
    CHECK(tight.spent() < meters[0].spent());
  };
  check(
      [&](compiler::WorkMeter& meter) { return compiler::contract(graph, meter, {}).has_value(); });
  check([&](compiler::WorkMeter& meter) {
    return compiler::build_hub_labels(graph, UINT64_MAX, meter, {}).has_value();
  });
}

}  // namespace pf::test
