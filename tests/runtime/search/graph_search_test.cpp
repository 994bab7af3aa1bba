#include "runtime/graph/graph_search.hpp"

#include <doctest/doctest.h>

#include <vector>

#include "compiler/base/random.hpp"

namespace pf::test {
namespace {

using compiler::Random;
using rt::Cost;
using rt::kNoCost;
using rt::Vertex;

using CostMatrix = std::vector<std::vector<Cost>>;

class MatrixGraph {
 public:
  explicit MatrixGraph(const CostMatrix& arcs) {
    for (const std::vector<Cost>& row : arcs) {
      for (Vertex head = 0; head < row.size(); ++head) {
        if (row[head] == kNoCost) continue;
        heads_.push_back(head);
        costs_.push_back(row[head]);
      }
      first_.push_back(static_cast<uint32_t>(heads_.size()));
    }
  }
  rt::GraphView view() const { return {first_, column(heads_), column(costs_)}; }

 private:
  static rt::Column column(const std::vector<uint64_t>& values) {
    return {reinterpret_cast<const uint8_t*>(values.data()), sizeof(uint64_t), UINT64_MAX};
  }

  std::vector<uint32_t> first_{0};
  std::vector<uint64_t> heads_;
  std::vector<uint64_t> costs_;
};

CostMatrix random_arcs(const std::vector<rt::Coordinate>& points, Cost unit, Random& random) {
  const size_t count = points.size();
  CostMatrix arcs(count, std::vector<Cost>(count, kNoCost));
  for (size_t left = random.below(count * count / 2 + 2); left > 0; --left) {
    const Vertex tail = random.below(count);
    const Vertex head = random.below(count);
    const auto length = static_cast<Cost>(rt::Coordinates::length(points[tail], points[head]));
    arcs[tail][head] = (length + 1 + random.below(40)) * unit;
  }
  return arcs;
}

CostMatrix floyd_warshall(CostMatrix best) {
  for (size_t vertex = 0; vertex < best.size(); ++vertex) best[vertex][vertex] = 0;
  for (size_t via = 0; via < best.size(); ++via) {
    for (std::vector<Cost>& row : best) {
      for (size_t to = 0; to < best.size(); ++to) {
        row[to] = std::min(row[to], row[via] + best[via][to]);
      }
    }
  }
  return best;
}

std::vector<Vertex> found_path(rt::GraphSearch& search, uint64_t slice) {
  pf_status status = PF_IN_PROGRESS;
  while (status == PF_IN_PROGRESS) status = search.advance(slice);
  if (status == PF_NO_PATH) return {};
  REQUIRE(status == PF_OK);
  std::vector<Vertex> path(search.path({}));
  search.path(path);
  return path;
}

}  // namespace

TEST_CASE("graph paths cost what is claimed, within the weight of the best, sliced or whole") {
  for (uint32_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::vector<rt::Coordinate> points(random.between(1, 40));
    for (rt::Coordinate& point : points) point = {random.between(-50, 50), random.between(-50, 50)};
    const Cost unit = Cost{1} << (seed % 40);
    const CostMatrix arcs = random_arcs(points, unit, random);
    const CostMatrix best = floyd_warshall(arcs);
    const MatrixGraph graph(arcs);
    rt::GraphSearch search;
    REQUIRE(search.allocate({}, points.size(), 0));
    for (Cost trip = 0; trip < 30; ++trip) {
      const Vertex start = random.below(points.size());
      const Vertex goal = random.below(points.size());
      const Cost weight = std::max<Cost>(trip % 4, 1);
      rt::GraphSearchOptions options{.weight = static_cast<double>(weight)};
      if (trip % 4 != 0) options.coordinates = {points, 0.999 * static_cast<double>(unit)};
      search.begin(graph.view(), options, start, goal);
      const std::vector<Vertex> path = found_path(search, rt::kWholeSearch);
      search.begin(graph.view(), options, start, goal);
      REQUIRE(found_path(search, 2) == path);
      REQUIRE(path.empty() == (best[start][goal] == kNoCost));
      if (path.empty()) continue;
      Cost walked = 0;
      for (size_t step = 1; step < path.size(); ++step) walked += arcs[path[step - 1]][path[step]];
      REQUIRE(path.front() == start);
      REQUIRE(path.back() == goal);
      REQUIRE(walked == search.cost());
      REQUIRE(walked <= best[start][goal] * weight);
    }
  }
}

}  // namespace pf::test
