#include "compiler/index/small_cuts.hpp"

#include <bit>
#include <cmath>

#include "compiler/base/node_heap.hpp"
#include "compiler/base/random.hpp"

namespace pf::compiler {
namespace {

constexpr uint32_t kFewestVertices = 4096;
constexpr uint32_t kBalls = 16;
// Two random sets of this many times the square root of the vertex count nearly always meet.
constexpr double kBallSize = 3;

// The vertices nearest to `centre`. `costs` is all kNoCost, before and after.
std::vector<Vertex> ball_around(const Graph& graph, Vertex centre, size_t size, NodeHeap& heap,
                                std::vector<Cost>& costs) {
  std::vector<Vertex> ball;
  std::vector<Vertex> reached{centre};
  heap.push_or_lower(centre, costs[centre] = 0);
  while (!heap.empty() && ball.size() < size) {
    const auto [cost, tail] = heap.pop();
    ball.push_back(tail);
    for (const Arc& arc : graph.arcs()[tail]) {
      if (cost + arc.cost >= costs[arc.head]) continue;
      reached.push_back(arc.head);
      heap.push_or_lower(arc.head, costs[arc.head] = cost + arc.cost);
    }
  }
  heap.clear();
  for (const Vertex vertex : reached) costs[vertex] = kNoCost;
  return ball;
}

}  // namespace

bool has_small_cuts(const Graph& graph) {
  const uint32_t count = graph.vertex_count();
  if (count < kFewestVertices) return true;
  NodeHeap heap(count);
  std::vector<Cost> costs(count, kNoCost);
  std::vector<uint16_t> balls_at(count);  // A bit for each ball that holds the vertex.
  const auto size = static_cast<size_t>(kBallSize * std::sqrt(count));
  Random random(1);
  uint32_t misses = 0;
  for (uint32_t ball = 0; ball < kBalls; ++ball) {
    uint32_t met = 0;
    for (const Vertex vertex : ball_around(graph, random.below(count), size, heap, costs)) {
      met |= balls_at[vertex];
      balls_at[vertex] |= static_cast<uint16_t>(1U << ball);
      if (static_cast<uint32_t>(std::popcount(balls_at[vertex])) > kBalls / 2) return true;
    }
    misses += ball - static_cast<uint32_t>(std::popcount(met));
    // A quarter of all pairs.
    if (misses > kBalls * (kBalls - 1) / 8) return true;
  }
  return false;
}

}  // namespace pf::compiler
