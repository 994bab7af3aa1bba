#include "compiler/verify/plain_costs.hpp"

#include <cmath>
#include <queue>

#include "compiler/lower/grid/subgoal_graph.hpp"
#include "runtime/grid/direction.hpp"
#include "runtime/grid/links.hpp"

namespace pf::compiler {
namespace {

template <class ForEachArc>
std::vector<Cost> dijkstra(size_t count, std::span<const Anchor> sources, ForEachArc for_each_arc) {
  std::vector<Cost> costs(count, kNoCost);
  using Entry = std::pair<Cost, Vertex>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  const auto reach = [&](Vertex vertex, Cost cost) {
    if (cost >= costs[vertex]) return;
    costs[vertex] = cost;
    open.emplace(cost, vertex);
  };
  for (const Anchor& source : sources) reach(source.vertex, source.cost);
  while (!open.empty()) {
    const Entry least = open.top();
    open.pop();
    if (least.first != costs[least.second]) continue;
    for_each_arc(least.second, [&](Vertex head, Cost cost) { reach(head, least.first + cost); });
  }
  return costs;
}

template <class Visit>
void for_each_link(const rt::GridView& grid, rt::Cell from, Visit visit) {
  for (const rt::GridLink& link : links_from(grid, from)) {
    if (is_usable(grid, link)) visit(link.to, link.cost);
  }
}

std::vector<Cost> by_steps(const rt::GridView& grid, rt::Cell start,
                           std::span<const rt::Cell> goals) {
  const Anchor source{grid.cell_number(start), 0};
  const std::vector<Cost> costs =
      dijkstra(grid.cell_count(), {&source, 1}, [&](Vertex number, auto relax) {
        const rt::Cell from = grid.cell_at(number);
        for (const rt::Cell step : rt::kDirectionSteps) {
          const rt::Cell to{from.x + step.x, from.y + step.y};
          if (grid.can_step(from, to)) relax(grid.cell_number(to), grid.step_cost(from, to));
        }
        for_each_link(grid, from,
                      [&](rt::Cell to, Cost cost) { relax(grid.cell_number(to), cost); });
      });
  std::vector<Cost> found;
  for (const rt::Cell goal : goals) found.push_back(costs[grid.cell_number(goal)]);
  return found;
}

std::vector<Cost> by_corners(const rt::GridView& grid, rt::Cell start,
                             std::span<const rt::Cell> goals) {
  const SubgoalStorage storage(grid);
  const rt::Subgoals& subgoals = storage.view();
  GridConnector connector(grid, subgoals);
  const std::vector<Cost> costs =
      dijkstra(subgoals.cells.size(), connector.anchors(start), [&](Vertex vertex, auto relax) {
        for (const Anchor& other : connector.neighbours(subgoals.cells[vertex]))
          relax(other.vertex, other.cost);
        for_each_link(grid, subgoals.cells[vertex],
                      [&](rt::Cell to, Cost cost) { relax(subgoals.vertex_at(grid, to), cost); });
      });
  std::vector<Cost> found;
  for (const rt::Cell goal : goals) {
    Cost& least = found.emplace_back(direct_cost(grid, start, goal));
    for (const Anchor& last : connector.anchors(goal))
      least = std::min(least, costs[last.vertex] + last.cost);
  }
  return found;
}

}  // namespace

std::vector<double> plain_costs(const rt::GridView& grid, rt::Cell start,
                                std::span<const rt::Cell> goals) {
  std::vector<double> lengths;
  for (const Cost cost : grid.moves == rt::Moves::kAnyAngle ? by_corners(grid, start, goals)
                                                            : by_steps(grid, start, goals)) {
    lengths.push_back(cost >= kNoCost ? INFINITY : grid.to_length(cost));
  }
  return lengths;
}

std::vector<double> plain_costs(const rt::BakedGraph& graph, Vertex start,
                                std::span<const Vertex> goals) {
  const rt::GraphView& view = graph.view;
  const Anchor source{start, 0};
  const std::vector<Cost> costs =
      dijkstra(view.vertex_count(), {&source, 1}, [&](Vertex tail, auto relax) {
        for (uint32_t arc = view.first_arc[tail]; arc < view.first_arc[tail + 1]; ++arc)
          relax(view.head.id(arc), view.cost[arc]);
      });
  std::vector<double> weights;
  for (const Vertex goal : goals)
    weights.push_back(costs[goal] == kNoCost ? INFINITY : graph.weight(costs[goal]));
  return weights;
}

}  // namespace pf::compiler
