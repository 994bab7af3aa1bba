// What the suites of the public API share.
#pragma once

#include <doctest/doctest.h>

#include <cmath>
#include <vector>

#include "pf/compiler/compile.hpp"
#include "pf/pf.hpp"
#include "tests/support/linked_grid.hpp"
#include "tests/support/seeds.hpp"

inline bool operator==(pf_link_use a, pf_link_use b) {
  return a.point == b.point && a.link == b.link;
}

template <>
struct doctest::StringMaker<pf_cell> {
  static String convert(pf_cell cell) { return toString(cell.x) + "," + toString(cell.y); }
};

namespace pf::test {

using compiler::BuildOptions;
using compiler::Index;

inline constexpr double kNever = INFINITY;

Map open_bytes(const std::vector<uint8_t>& bytes);
/// With every index that the map allows, unless `options` names some.
std::vector<uint8_t> build_bytes(const compiler::Source& source, BuildOptions options = {});
Map build(compiler::AnyMap map, const BuildOptions& options = {});

/// PF_AUTO and every method that the map supports.
std::vector<Method> methods_of(const Map& map, uint32_t agent = 0);
Query query_for(const Map& map, const pf_query_options& options = {});

using Queries = std::vector<std::pair<Method, Query>>;
/// One for each of `methods_of`.
Queries queries_for(const Map& map, pf_query_options options);

World world_for(const Map& map);
std::vector<std::byte> saved(const World& world);
inline bool is_exact(Method method) { return method != PF_HPA && method != PF_TREES; }
inline bool is_baked(Method method) {
  return method == PF_LABELS || method == PF_CH || method == PF_CH_ASTAR || method == PF_TREES;
}
inline doctest::String name_of(Method method) { return pf_method_name(method); }

template <class Point>
struct Found {
  Status status = PF_NO_PATH;
  double cost = kNever;
  std::vector<Point> points;
  std::vector<pf_link_use> links;

  bool operator==(const Found&) const = default;
};

/// Asks for the size first, and then fills a buffer that is just large enough.
template <class Point = Cell>
Found<Point> finish(Query& query) {
  Path path;
  Found<Point> found{query.finish<Point>({}, path), path.cost};
  found.points.resize(path.count);
  if (found.status == PF_SHORT_BUFFER) found.status = query.finish<Point>(found.points, path);
  CHECK((path.cost == found.cost && path.count == found.points.size()));
  const pf_query_report report = query.report();
  found.links.assign(report.links, report.links + report.link_count);
  return found;
}

template <class Point = Cell>
Found<Point> find(Query& query, Point start, Point goal, uint32_t flags = 0) {
  Path path;
  (void)query.path(start, goal, {}, path, flags);
  return finish<Point>(query);
}

template <class Point = Cell>
Found<Point> find_in_slices(Query& query, Point start, Point goal, uint64_t budget) {
  Status status = query.begin(start, goal);
  while (status == PF_IN_PROGRESS) status = query.advance(budget);
  return finish<Point>(query);
}

/// Checks that the calls which give less than a path agree with `found`.
template <class Point>
void check_shorter_answers(Query& query, Point start, Point goal, const Found<Point>& found) {
  double cost = 0;
  CHECK(query.distance(start, goal, cost) == found.status);
  CHECK(cost == found.cost);
  CHECK(query.reachable(start, goal) == found.status);
  Point next{};
  CHECK(query.next(start, goal, next) == found.status);
  if (found.status == PF_OK) CHECK(next == found.points[found.points.size() > 1 ? 1 : 0]);
  CHECK(find_in_slices(query, start, goal, 3) == found);
}

/// Checks a row of a matrix, and the nearest target, against the best cost to each target.
void check_target_row(std::span<const double> best, std::span<const double> row, Status status,
                      size_t index, double cost);

template <class Point>
void check_targets(Query& query, const Targets& targets, Point start,
                   const std::vector<double>& best) {
  std::vector<double> rows(2 * best.size());
  REQUIRE(targets.matrix(query, std::vector{start, start}, rows.data()) == PF_OK);
  size_t index = 0;
  double cost = 0;
  const Status status = targets.nearest(query, start, index, cost);
  check_target_row(best, std::span(rows).last(best.size()), status, index, cost);
}

/// Dijkstra's algorithm, sharing no code with the product.
class PlainGraph {
 public:
  explicit PlainGraph(size_t node_count = 0) : arcs_(node_count) {}
  void add(size_t from, size_t to, double cost) { arcs_[from].emplace_back(to, cost); }
  std::vector<double> costs_from(size_t start) const;
  /// Of the cheapest arc between the two.
  double arc_cost(size_t from, size_t to) const;

 private:
  std::vector<std::vector<std::pair<size_t, double>>> arcs_;
};

}  // namespace pf::test
