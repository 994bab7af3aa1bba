#include "pf/compiler/verify.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <cmath>

#include "compiler/base/node_heap.hpp"
#include "compiler/verify/plain_costs.hpp"
#include "compiler/verify/random_points.hpp"
#include "runtime/api/artifact_view.hpp"
#include "runtime/grid/links.hpp"
#include "runtime/grid/sight.hpp"
#include "runtime/mesh/locate.hpp"

namespace pf::compiler {
namespace {

// One plain search serves this many pairs.
constexpr uint32_t kGoalsPerStart = 250;

struct GridJudge {
  using Point = Cell;
  const rt::GridAgent& agent;
  const rt::GridView& grid = agent.grid.view;
  uint32_t flags = grid.moves == rt::Moves::kAnyAngle ? 0 : PF_STEPS;

  static std::string text(Cell cell) { return fmt::format("{},{}", cell.x, cell.y); }

  std::optional<Cell> sample(Random& random) const { return random_point(agent.grid, random); }

  std::vector<double> best_costs(Cell start, std::vector<Cell> goals) const {
    for (Cell& goal : goals) goal = agent.grid.to_cell(goal);
    return plain_costs(grid, agent.grid.to_cell(start), goals);
  }

  double walk(std::span<const Cell> points, std::span<const pf_link_use> links) const {
    rt::Cost total = 0;
    for (uint32_t next = 1; next < points.size() && total < rt::kNoCost; ++next) {
      const auto use = std::ranges::find(links, next, &pf_link_use::point);
      total += segment(agent.grid.to_cell(points[next - 1]), agent.grid.to_cell(points[next]),
                       use != links.end() ? use->link : rt::kNoLink);
    }
    return grid.to_length(total);
  }

  rt::Cost segment(Cell from, Cell to, uint32_t link_id) const {
    if (!grid.contains(to)) return rt::kNoCost;
    for (const rt::GridLink& link : links_from(grid, from)) {
      if (link.id == link_id && rt::same_cell(link.to, to)) return link.cost;
    }
    if (flags == 0)
      return in_sight(grid.open, from, to) ? open_length(grid.moves, from, to) : rt::kNoCost;
    const bool adjacent = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) == 1;
    return adjacent && grid.can_step(from, to) ? grid.step_cost(from, to) : rt::kNoCost;
  }
};

struct GraphJudge {
  using Point = Node;
  const rt::BakedGraph& graph;
  uint32_t flags = 0;

  static std::string text(Node node) { return std::to_string(node); }
  std::optional<Node> sample(Random& random) const { return random_point(graph, random); }

  std::vector<double> best_costs(Node start, std::vector<Node> goals) const {
    for (Node& goal : goals) goal -= graph.first_node;
    return plain_costs(graph, start - graph.first_node, goals);
  }

  double walk(std::span<const Node> points, std::span<const pf_link_use> /*links*/) const {
    rt::Cost total = 0;
    for (size_t next = 1; next < points.size() && total < rt::kNoCost; ++next) {
      const rt::Vertex tail = points[next - 1] - graph.first_node;
      rt::Cost cost = rt::kNoCost;
      for (uint32_t arc = graph.view.first_arc[tail]; arc < graph.view.first_arc[tail + 1]; ++arc) {
        if (graph.view.head[arc] == points[next] - graph.first_node) cost = graph.view.cost[arc];
      }
      total += cost;
    }
    return graph.weight(total);
  }
};

// A mesh has no graph for Dijkstra's search, so Polyanya, which uses no index, stands in. Where
// areas have costs no best is known, and the shortest path at the least cost is a lower bound.
struct MeshJudge {
  using Point = Position;
  MeshJudge(const Map& map, uint32_t agent)
      : mesh(rt::view_of(map.get()).meshes[agent].mesh.merged),
        areas(rt::view_of(map.get()).meshes[agent].mesh.areas) {
    const Method exact = areas.weighted ? PF_AUTO : PF_POLYANYA;
    require_memory(online.create(map, {.agent = agent, .method = exact}) == PF_OK &&
                   online.set_area_costs(std::vector(areas.costs.size(), 1.0)) == PF_OK &&
                   (!areas.weighted || priced.create(map, {.agent = agent}) == PF_OK));
  }
  const rt::MeshView& mesh;
  const rt::AreaCosts& areas;
  mutable Query online, priced;
  uint32_t flags = 0;

  static std::string text(Position at) { return fmt::format("{},{}", at.x, at.y); }
  std::optional<Position> sample(Random& random) const { return random_point(mesh, random); }

  std::vector<double> best_costs(Position start, const std::vector<Position>& goals) const {
    std::vector<double> costs(goals.size());
    for (size_t index = 0; index < goals.size(); ++index)
      (void)online.distance(start, goals[index], costs[index]);  // Infinite if there is no path.
    for (double& cost : costs) cost *= areas.least;
    return costs;
  }

  double walk(std::span<const Position> points, std::span<const pf_link_use> links) const {
    double total = online.walkable(points) == PF_OK ? 0 : INFINITY;
    for (uint32_t next = 1; next < points.size(); ++next) {
      const auto use = std::ranges::find(links, next, &pf_link_use::point);
      total +=
          use == links.end()
              ? std::hypot(points[next].x - points[next - 1].x, points[next].y - points[next - 1].y)
              : static_cast<double>(
                    std::ranges::find(mesh.links, use->link, &rt::MeshLinkRecord::id)->cost) /
                    mesh.lattice.cost_scale();
    }
    return total + (areas.weighted ? surcharge(points, links) : 0);
  }

  // What the areas add to the length of the walk.
  double surcharge(std::span<const Position> points, std::span<const pf_link_use> links) const {
    size_t count = 0;
    priced.crossings(points, {}, count);
    std::vector<pf_area_crossing> crossings(count);
    if (priced.crossings(points, crossings, count) != PF_OK) return INFINITY;
    double total = 0;
    double extra = 0;
    Position at = points[0];
    for (uint32_t point = 0, next = 0; point < points.size(); ++point) {
      const auto walk_to = [&](Position to) {
        total += extra * std::hypot(to.x - at.x, to.y - at.y);
        at = to;
      };
      if (std::ranges::count(links, point, &pf_link_use::point) != 0) at = points[point];
      for (walk_to(points[point]); next < count && crossings[next].point == point; ++next) {
        walk_to(crossings[next].position);
        extra = areas.costs[crossings[next].area] - 1;
      }
    }
    return total;
  }
};

// How far rounding can move a cost, for each point of its path. Only on a mesh, where each leg is
// rounded up to a whole cost unit, can a leg be short enough for that to show.
double rounding_per_point(const MeshJudge& judge) {
  // A crossing between areas is placed only to within the snapping of a position.
  const rt::MeshView& mesh = judge.mesh;
  if (!judge.areas.weighted) return 1 / mesh.lattice.cost_scale();
  const double snap = snap_steps(mesh, mesh.lattice.to_source(mesh.extent, 0)) +
                      snap_steps(mesh, mesh.lattice.to_source(rt::MeshPoint{}, 0));
  return 8 * snap * std::ranges::max(judge.areas.costs) / mesh.lattice.steps_per_unit;
}
double rounding_per_point(const auto& /*judge*/) { return 0; }

// Empty if the answer holds.
template <class Judge, class Point>
std::string fault_in(const Judge& judge, Query& query, bool exact, Point start, Point goal,
                     double best, std::vector<Point>& points) {
  Path path;
  Status status = query.path(start, goal, points, path, judge.flags);
  if (status == PF_SHORT_BUFFER) {
    points.resize(2 * path.count);
    status = query.finish<Point>(points, path);
  }
  if (status != (std::isinf(best) ? PF_NO_PATH : PF_OK))
    return fmt::format("{}, but the best cost is {}", pf_status_name(status), best);
  if (status == PF_NO_PATH) return {};
  const double rounding = rounding_per_point(judge) * static_cast<double>(path.count + 2);
  const auto alike = [&](double a, double b) {
    return std::abs(a - b) <= 1e-7 * std::min(a, b) + rounding;
  };
  if (!alike(path.cost, best) && (exact || path.cost < best))
    return fmt::format("cost {}, but the best is {}", path.cost, best);
  const pf_query_report report = query.report();
  const bool holds =
      Judge::text(points[0]) == Judge::text(start) &&
      Judge::text(points[path.count - 1]) == Judge::text(goal) &&
      alike(judge.walk(std::span(points).first(path.count), {report.links, report.link_count}),
            path.cost);
  return holds ? "" : "the path cannot be walked at its cost";
}

template <class Judge>
Verdict check_start(const Map& map, uint32_t agent, const Judge& judge, uint64_t seed,
                    uint32_t goal_count) {
  using Point = typename Judge::Point;
  Random random(seed);
  const std::optional<Point> start = judge.sample(random);
  if (!start) return {};
  std::vector<Point> goals(goal_count);
  for (Point& goal : goals) goal = *judge.sample(random);
  const std::vector<double> best = judge.best_costs(*start, goals);

  Verdict verdict;
  std::vector<Point> points;
  // On a mesh with area costs, PF_AUTO is PF_HPA.
  const bool unindexed = !map.supports(PF_LABELS, agent) && !map.supports(PF_CH, agent) &&
                         (map.info().kind != PF_MESH || map.supports(PF_POLYANYA, agent));
  for (const Method method : {PF_AUTO, PF_LABELS, PF_CH, PF_CH_ASTAR, PF_HPA, PF_TREES}) {
    if (!map.supports(method, agent) || (method == PF_AUTO && !unindexed)) continue;
    Query query;
    require_memory(query.create(map, {.agent = agent, .method = method}) == PF_OK);
    for (size_t index = 0; index < goals.size(); ++index, ++verdict.queries) {
      const std::string fault =
          fault_in(judge, query, method < PF_HPA, *start, goals[index], best[index], points);
      if (fault.empty()) continue;
      verdict.faults.push_back(fmt::format(
          "agent {:?}, {}, from {} to {}: {}", std::string_view(map.agent_name(agent)),
          pf_method_name(method), Judge::text(*start), Judge::text(goals[index]), fault));
    }
  }
  return verdict;
}

}  // namespace

Verdict verify_answers(const Map& map, uint32_t pairs) {
  const uint32_t starts = (pairs + kGoalsPerStart - 1) / kGoalsPerStart;
  std::vector<Verdict> parts(size_t{starts} * map.info().agent_count);
  tbb::parallel_for(size_t{0}, parts.size(), [&](size_t part) {
    const auto index = static_cast<uint32_t>(part / starts);
    const rt::ArtifactView view = rt::view_of(map.get());
    const auto check = [&](const auto& judge) {
      parts[part] = check_start(map, index, judge, part, (pairs + starts - 1) / starts);
    };
    if (map.info().kind == PF_GRID) check(GridJudge{view.grids[index]});
    if (map.info().kind == PF_GRAPH) check(GraphJudge{view.graphs[index].graph});
    if (map.info().kind == PF_MESH) check(MeshJudge(map, index));
  });
  Verdict verdict;
  for (const Verdict& part : parts) {
    verdict.queries += part.queries;
    verdict.faults.insert(verdict.faults.end(), part.faults.begin(), part.faults.end());
  }
  return verdict;
}

}  // namespace pf::compiler
