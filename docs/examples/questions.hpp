// What a game can ask of a map. docs/queries.md explains each.
#pragma once

#include <array>
#include <pf/pf.hpp>
#include <span>
#include <vector>

namespace questions {

using Cells = std::span<const pf::Cell>;

inline std::vector<pf::Cell> first_path(const char* file) {
  pf::Map map;
  pf::Query query;
  if (map.open(file) != PF_OK || query.create(map) != PF_OK) return {};

  std::vector<pf::Cell> points(256);
  pf::Path path;
  if (query.path({3, 4}, {14, 7}, points, path) != PF_OK) return {};
  points.resize(path.count);
  return points;
}

inline bool stops_short(pf::Query& query, pf::Cell unit, pf::Cell clicked,
                        std::span<pf::Cell> points, pf::Path& path) {
  return query.path(unit, clicked, points, path, PF_CLOSEST | PF_STEP_OUT) == PF_PARTIAL;
}

inline pf::Status switch_to_astar(const pf::Map& map, pf::Query& query) {
  pf::Status status = query.create(map, {.method = PF_CH, .other_methods = 1U << PF_ASTAR});
  if (status == PF_OK) status = query.use(PF_ASTAR);
  return status;
}

template <class SetOff>
pf::Status route_units(pf::Query& query, Cells units, Cells goals, std::span<pf::Cell> points,
                       SetOff set_off) {
  std::vector<pf::BatchPath> paths(units.size());
  const pf::Status status = query.paths(units, goals, points, paths, PF_STEPS);
  for (size_t unit = 0; unit < units.size() && status == PF_OK; ++unit) {
    if (paths[unit].status == PF_OK)
      set_off(unit, points.subspan(paths[unit].first, paths[unit].count));
  }
  return status;
}

inline pf::Status search_in_slices(pf::Query& query, pf::Cell start, pf::Cell goal,
                                   std::span<pf::Cell> points, pf::Path& path, uint32_t flags = 0) {
  pf::Status status = query.begin(start, goal, flags);
  while (status == PF_IN_PROGRESS) status = query.advance(500);  // Nodes in this frame.
  if (status == PF_OK || status == PF_PARTIAL) status = query.finish(points, path);
  return status;
}

inline pf::Status survey_mines(pf::Query& query, Cells mine_cells, Cells workers, size_t& nearest,
                               std::vector<double>& costs) {
  pf::Targets mines;
  pf::Status status = mines.create(query, mine_cells);

  double cost = 0;  // A tie goes to the first mine.
  if (status == PF_OK) status = mines.nearest(query, workers[0], nearest, cost);

  costs.resize(workers.size() * mine_cells.size());  // A row for each worker.
  if (status == PF_OK) status = mines.matrix(query, workers, costs);
  return status;
}

inline pf::Status step_to_exit(const pf::Map& map, Cells exits, pf::Cell& unit) {
  pf::Flow flow;
  pf::Status status = flow.create(map);
  if (status == PF_OK) status = flow.compute(exits);

  pf_flow_step step{};
  if (status == PF_OK) status = flow.at(unit, step);
  if (status == PF_OK) unit = step.next;
  return status;
}

inline pf::Status find_range(pf::Flow& flow, pf::Cell unit) {
  return flow.compute(std::array{unit}, 6, PF_FLOW_OUTWARD);  // Where can it go for a cost of 6?
}

inline pf::Status create_for_tank(const pf::Map& map, pf::Query& query) {
  return query.create(map, {.agent = 1});  // map.agent_name(1) is "tank".
}

template <class PlanJump>
void plan_jumps(const pf::Query& query, Cells points, PlanJump plan_jump) {
  const pf_query_report report = query.report();
  for (const pf_link_use use : std::span(report.links, report.link_count)) {
    plan_jump(use.link, points[use.point - 1], points[use.point]);
  }
}

}  // namespace questions
