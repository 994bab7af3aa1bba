#include "runtime/world/held_path.hpp"

#include "runtime/grid/sight.hpp"
#include "runtime/grid/steps.hpp"
#include "runtime/search/links.hpp"

namespace pf::rt {
namespace {

bool takes_link(std::span<const uint32_t> link_ids, size_t index) {
  return !link_ids.empty() && link_ids[index] != kNoLink;
}

template <class Test>
bool all_steps(Moves moves, Cell from, Cell to, Test test) {
  const StepLine line(moves, from, to);
  for (size_t step = 0; step < line.count; ++step) {
    if (!test(line.at(step), line.at(step + 1))) return false;
  }
  return true;
}

bool can_walk(const GridView& grid, Cell from, Cell to) {
  return in_sight(grid.open, from, to) ||
         all_steps(grid.moves, from, to, [&](Cell a, Cell b) { return grid.can_step(a, b); });
}

bool can_jump(const GridView& grid, Cell from, Cell to, uint32_t id) {
  return std::ranges::any_of(links_from(grid, from), [&](const GridLink& link) {
    return link.id == id && same_cell(link.to, to) && is_usable(grid, link);
  });
}

}  // namespace

bool is_walkable(const GridView& grid, std::span<const Cell> points,
                 std::span<const uint32_t> link_ids) {
  for (size_t index = 0; index < points.size(); ++index) {
    const Cell to = points[index];
    if (!grid.contains(to) || !grid.open.test(to)) return false;
    if (index == 0) continue;
    const Cell from = points[index - 1];
    if (!(takes_link(link_ids, index) ? can_jump(grid, from, to, link_ids[index])
                                      : can_walk(grid, from, to))) {
      return false;
    }
  }
  return true;
}

bool costs_as_before(const GridView& base, const GridView& grid, std::span<const Cell> points,
                     std::span<const uint32_t> link_ids) {
  if (!is_walkable(grid, points, link_ids)) return false;
  if (base.terrain == nullptr && grid.terrain == nullptr) return true;
  const auto same_cost = [&](Cell a, Cell b) {
    return base.terrain_at(a) + base.terrain_at(b) == grid.terrain_at(a) + grid.terrain_at(b);
  };
  for (size_t index = 1; index < points.size(); ++index) {
    if (takes_link(link_ids, index)) continue;
    if (!all_steps(grid.moves, points[index - 1], points[index], same_cost)) return false;
  }
  return true;
}

}  // namespace pf::rt
