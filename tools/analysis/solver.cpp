#include "tools/analysis/solver.hpp"

#include "compiler/base/node_heap.hpp"
#include "compiler/base/point_at.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

pf_position position_at(Cell cell) {
  return {static_cast<double>(cell.x), static_cast<double>(cell.y), 0};
}
pf_position position_at(Node node) { return {static_cast<double>(node), 0, 0}; }
pf_position position_at(pf_position position) { return position; }

}  // namespace

Solver::Solver(const AgentMap& map, pf_query_options options) : kind_(map.kind()) {
  options.agent = map.agent;
  const Status status = query_.create(map.map, options);
  require_memory(status != PF_OUT_OF_MEMORY);
  if (status != PF_OK)
    throw Error(std::string(pf_method_name(options.method)) + " does not work on this map");
}

Status Solver::begin(const Trip& trip) {
  if (kind_ == PF_GRID) return query_.begin(point_at<Cell>(trip.start), point_at<Cell>(trip.goal));
  if (kind_ == PF_MESH) return query_.begin(trip.start, trip.goal);
  return query_.begin(point_at<Node>(trip.start), point_at<Node>(trip.goal));
}

template <class Point>
Solver::Route Solver::finish() {
  Path path{};
  std::vector<Point> points;
  while (query_.finish<Point>(points, path) == PF_SHORT_BUFFER) points.resize(path.count);
  Route route{path.cost};
  for (const Point& point : points) route.points.push_back(position_at(point));
  return route;
}

Solver::Route Solver::route() {
  if (kind_ == PF_GRID) return finish<Cell>();
  return kind_ == PF_MESH ? finish<Position>() : finish<Node>();
}

}  // namespace pf::compiler
