#include <doctest/doctest.h>

#include "compiler/base/random.hpp"
#include "compiler/emit/write_ch.hpp"
#include "runtime/core/ch/guided_search.hpp"
#include "runtime/core/ch/read_ch.hpp"

namespace pf::test {
namespace {

constexpr uint32_t kVertices = 120;

// Two parts, the even vertices and the odd ones, with costs up to `dearest`.
compiler::Graph two_part_graph(compiler::Random& random, uint32_t dearest) {
  std::vector<std::vector<compiler::Arc>> arcs(kVertices);
  for (uint32_t edge = 0; edge < 4 * kVertices; ++edge) {
    const uint32_t tail = random.below(kVertices);
    const uint32_t head = random.below(kVertices / 2) * 2 + tail % 2;
    const rt::Cost cost = 1 + random.below(dearest);
    arcs[tail].push_back({head, cost});
    arcs[head].push_back({tail, cost});
  }
  return compiler::Graph(compiler::Lists<compiler::Arc>::joined(arcs));
}

// By Bellman and Ford's method.
std::vector<rt::Cost> costs_to(const compiler::Graph& graph, std::span<const rt::Anchor> anchors) {
  std::vector<rt::Cost> costs(kVertices, rt::kNoCost);
  for (const auto& [vertex, cost] : anchors) costs[vertex] = std::min(costs[vertex], cost);
  for (uint32_t visit = 0; visit < kVertices * kVertices; ++visit) {
    rt::Cost& cost = costs[visit % kVertices];
    for (const compiler::Arc& arc : graph.arcs()[visit % kVertices])
      cost = std::min(cost, costs[arc.head] + arc.cost);
  }
  return costs;
}

}  // namespace

TEST_CASE("landmarks never overstate a cost, and guide a ch to the least in fewer steps") {
  uint64_t guided_steps = 0;
  uint64_t swept_steps = 0;
  for (uint32_t seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    compiler::Random random(seed);
    const uint32_t dearest = std::array{9U, 50'000U, 2'000'000'000U}[seed % 3];
    const compiler::Graph graph = two_part_graph(random, dearest);
    compiler::WorkMeter meter;
    const compiler::Section section =
        compiler::write_ch(compiler::contract(graph, meter, {}).value());
    rt::ContractionHierarchy ch;
    REQUIRE(read_ch({{section.bytes.data(), section.bytes.size()}}, kVertices, ch));
    REQUIRE(ch.landmarks.by_rank.size() == kVertices);
    rt::ChSearch search;
    REQUIRE(search.allocate({}, ch, false));
    search.use(rt::traits_of(PF_CH));

    for (int query = 0; query < 20; ++query) {
      std::vector<rt::Anchor> targets(1 + random.below(3));
      // Some anchors cost more than any path.
      for (rt::Anchor& anchor : targets)
        anchor = {random.below(kVertices), rt::Cost{random.below(dearest)} << (query % 4 * 4)};
      const std::vector<rt::Cost> costs = costs_to(graph, targets);
      const rt::LandmarkBound bound(ch.landmarks, ch.rank_of, targets);
      for (rt::Vertex vertex = 0; vertex < kVertices; ++vertex)
        REQUIRE(bound(ch.rank_of.id(vertex)) <= costs[vertex]);

      const rt::Anchor source{random.below(kVertices), 0};
      const auto no_heuristic = [](rt::Side, rt::Vertex) { return rt::Cost{0}; };
      CHECK(search.find({&source, 1}, targets, rt::kNoCost, no_heuristic) == costs[source.vertex]);
      guided_steps += search.expanded();
      search.find_by_sweeps({&source, 1}, targets, rt::kNoCost);
      swept_steps += search.expanded();
    }
  }
  CHECK(guided_steps < swept_steps);
}

}  // namespace pf::test
