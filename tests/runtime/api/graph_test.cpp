#include <algorithm>

#include "tests/runtime/api/asking.hpp"
#include "tests/runtime/api/batches.hpp"

namespace pf::test {
namespace {

using compiler::GraphMap;

// By seed: symmetric or not, with coordinates or not, and with small, free or huge weights.
GraphMap random_graph(uint32_t seed) {
  Random random(seed);
  GraphMap map{.node_count = 1 + random.below(40), .first_node = random.below(2)};
  for (uint32_t count = random.below(3 * uint64_t{map.node_count}); count > 0; --count) {
    const uint64_t weight = seed % 3 == 0   ? random.below(3)
                            : seed % 3 == 1 ? 1 + random.below(30)
                                            : uint64_t{random.below(4)} << (count % 2 * 40);
    const GraphMap::Arc arc{random.below(map.node_count), random.below(map.node_count), weight};
    map.arcs.push_back(arc);
    if (seed % 2 == 0) map.arcs.push_back({arc.to, arc.from, weight});
    if (count % 7 == 0) map.arcs.push_back({arc.from, arc.to, weight + 2});
  }
  while (seed % 5 < 3 && map.points.size() < map.node_count)
    map.points.push_back({random.between(-5, 5), random.between(-5, 5)});
  return map;
}

struct GraphCase {
  explicit GraphCase(uint32_t seed) : source(random_graph(seed)), plain(source.node_count) {
    for (const auto& [from, to, weight] : source.arcs)
      plain.add(from, to, static_cast<double>(weight));
    std::set indexes{Index::kLabels, Index::kHierarchy};
    if (seed % 2 == 0) indexes.insert(Index::kTrees);
    map = build(source, {.indexes = indexes});
  }

  void check_path(const Found<Node>& found, uint32_t start, uint32_t end) const {
    REQUIRE(!found.points.empty());
    CHECK((found.points.front() == start + first && found.points.back() == end + first));
    CHECK(std::set(found.points.begin(), found.points.end()).size() == found.points.size());
    double cost = 0;
    for (size_t at = 1; at < found.points.size(); ++at)
      cost += plain.arc_cost(found.points[at - 1] - first, found.points[at] - first);
    CHECK(cost == found.cost);
  }

  GraphMap source;
  Node first = source.first_node;
  PlainGraph plain;
  Map map;
};

void check_closest(const GraphCase& graph, Query& query, uint32_t start, uint32_t goal) {
  const Found found = find(query, start + graph.first, goal + graph.first, PF_CLOSEST);
  const auto& points = graph.source.points;
  const std::vector<double> best = graph.plain.costs_from(start);
  REQUIRE(found.status == (points.empty()        ? PF_BAD_ARGUMENT
                           : best[goal] < kNever ? PF_OK
                                                 : PF_PARTIAL));
  if (found.status != PF_PARTIAL) return;
  const auto rank = [&](uint32_t node) {
    const int32_t dx = points[node].x - points[goal].x;
    const int32_t dy = points[node].y - points[goal].y;
    return std::pair(best[node] < kNever ? dx * dx + dy * dy : INT32_MAX, best[node]);
  };
  const uint32_t end = found.points.back() - graph.first;
  graph.check_path(found, start, end);
  for (uint32_t node = 0; node < best.size(); ++node) CHECK(rank(end) <= rank(node));
}

}  // namespace

TEST_CASE("every method answers random graphs as brute force does") {
  for (uint32_t seed = 0; seed < seeds(90); ++seed) {
    CAPTURE(seed);
    const GraphCase graph(seed);
    Random random(seed);
    for (const Method method : methods_of(graph.map)) {
      CAPTURE(name_of(method));
      Query query = query_for(graph.map, {.method = method});
      for (int trip = 0; trip < 12; ++trip) {
        const uint32_t start = random.below(graph.source.node_count);
        const uint32_t goal = random.below(graph.source.node_count);
        const double best = graph.plain.costs_from(start)[goal];
        const Found found = find(query, start + graph.first, goal + graph.first);
        REQUIRE(found.status == (best < kNever ? PF_OK : PF_NO_PATH));
        CHECK((found.cost == best || (!is_exact(method) && found.cost > best)));
        if (best < kNever) graph.check_path(found, start, goal);
        check_shorter_answers(query, start + graph.first, goal + graph.first, found);
        if (is_exact(method)) check_closest(graph, query, start, goal);
      }
      check_batches<Node>(query, random, PF_CLOSEST,
                          [&] { return random.below(graph.source.node_count + 2); });
      CHECK(query.reachable(graph.first - 1, graph.first) == PF_OUT_OF_BOUNDS);
      CHECK(query.reachable(graph.first, graph.first + graph.source.node_count) ==
            PF_OUT_OF_BOUNDS);
    }
  }
}

TEST_CASE("a graph's costs to many targets are exact, and ties go to the first target") {
  for (uint32_t seed = 0; seed < seeds(60); ++seed) {
    CAPTURE(seed);
    const GraphCase graph(seed);
    Random random(seed);
    const uint32_t count = graph.source.node_count;
    std::vector<Node> goals(seed % 9);
    for (Node& goal : goals) goal = graph.first + random.below(count + 1);
    for (const Method method : {PF_LABELS, PF_CH, PF_DIJKSTRA}) {
      CAPTURE(name_of(method));
      Query query = query_for(graph.map, {.method = method, .weight = 2});
      Targets targets;
      REQUIRE(targets.create(query, goals) == PF_OK);
      for (uint32_t start = 0; start < count; ++start) {
        std::vector<double> costs = graph.plain.costs_from(start);
        costs.push_back(kNever);
        std::vector<double> best(goals.size());
        std::ranges::transform(goals, best.begin(),
                               [&](Node goal) { return costs[goal - graph.first]; });
        check_targets(query, targets, start + graph.first, best);
      }
    }
  }
}

TEST_CASE("with no index, one search finds a graph's nearest target and stops there") {
  GraphMap line{1000};
  for (uint32_t node = 1; node < line.node_count; ++node) line.arcs.push_back({node - 1, node, 1});
  const Map map = build(line, {.indexes = std::set<Index>{}});
  Query query = query_for(map, {});
  Targets targets;
  REQUIRE(targets.create(query, std::vector<Node>{0, 505, 999}) == PF_OK);
  size_t index = 0;
  double cost = 0;
  REQUIRE(pf_graph_nearest(query.get(), 500, targets.get(), &index, &cost) == PF_OK);
  CHECK((index == 1 && cost == 5));
  CHECK(query.report().expanded < 10);
}

TEST_CASE("a weight leaves the default method exact on a graph") {
  const GraphMap source{3, {{0, 2, 14}, {0, 1, 5}, {1, 2, 5}}, {{0, 0}, {5, 0}, {10, 0}}};
  const Map map = build(source, {.indexes = std::set<Index>{}});
  Query hasty = query_for(map, {.method = PF_ASTAR, .weight = 5});
  CHECK(find<Node>(hasty, 0, 2).cost == 14);
  Query query = query_for(map, {.weight = 5});
  CHECK(find<Node>(query, 0, 2).cost == 10);
}

}  // namespace pf::test
