#include "tests/runtime/hpa/hierarchy.hpp"

#include <doctest/doctest.h>

#include "runtime/grid/links.hpp"
#include "runtime/grid/steps.hpp"
#include "runtime/grid/waypoints.hpp"

namespace pf::test {
namespace {

std::optional<double> segment_cost(const LinkedGrid& grid, pf_cell from, pf_cell to) {
  if (grid.view().terrain != nullptr) return grid.line_cost(from, to);
  if (!sees(grid.map(), from, to)) return std::nullopt;
  const rt::Moves moves = grid.view().moves;
  std::vector<pf_cell> steps(1 + rt::step_count(moves, from, to), from);
  rt::write_steps(moves, from, to, steps.data() + 1);
  return walk_cost(grid.map(), moves == rt::Moves::kFour ? 4 : 8, steps);
}

}  // namespace

Hierarchy::Hierarchy(const LinkedGrid& linked, rt::HpaOptions options, size_t node_capacity)
    : grid(linked), index(compiler::build_hpa(linked.view(), options)) {
  REQUIRE(search.allocate({}, index.layout, grid.view().links.size(), node_capacity));
}

double Hierarchy::checked_cost(pf_cell start, pf_cell goal) {
  const pf_status status = find(start, goal);
  if (status == PF_NO_PATH) return INFINITY;
  REQUIRE(status == PF_OK);
  const std::span<const pf_cell> points = search.waypoints();
  const std::span<const uint32_t> links = search.link_ids();
  REQUIRE(rt::same_cell(points.front(), start));
  REQUIRE(rt::same_cell(points.back(), goal));
  double total = 0;
  for (size_t at = 1; at < points.size(); ++at) {
    const bool walks = links[at] == rt::kNoLink;
    const std::optional<double> cost = walks
                                           ? segment_cost(grid, points[at - 1], points[at])
                                           : grid.link_cost(links[at], points[at - 1], points[at]);
    REQUIRE(cost.has_value());
    total += *cost;
    REQUIRE(std::ranges::none_of(
        points.first(at), [&](pf_cell earlier) { return rt::same_cell(earlier, points[at]); }));
    if (at >= 2 && walks && links[at - 1] == rt::kNoLink) {
      REQUIRE(!rt::lies_between(points[at - 2], points[at - 1], points[at]));
    }
  }
  REQUIRE(same_cost(total, grid.in_steps(search.cost())));
  return total;
}

}  // namespace pf::test
