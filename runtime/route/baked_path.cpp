#include "runtime/route/baked_path.hpp"

#include "runtime/grid/sight.hpp"
#include "runtime/search/links.hpp"
#include "runtime/world/held_path.hpp"

namespace pf::rt {
namespace {

bool links_hold(const GridView& grid, const GridPath& path) {
  return std::ranges::all_of(path.links(), [&](pf_link_use use) {
    return std::ranges::any_of(
        links_from(grid, path.points()[use.point - 1]),
        [&](const GridLink& link) { return link.id == use.link && is_usable(grid, link); });
  });
}

}  // namespace

bool baked_path_holds(GridIndex& index, const GridView& base, const GridView& grid,
                      GridPath& path) {
  if (!index.trace(path)) return false;
  const bool plain = grid.terrain == nullptr;
  bool in_view = plain;
  bool same_cost = links_hold(grid, path);
  path.for_each_stretch([&](std::span<const Cell> points) {
    for (size_t next = 1; next < points.size() && same_cost; ++next) {
      if (plain && in_sight(grid.open, points[next - 1], points[next])) continue;
      in_view = false;
      same_cost = costs_as_before(base, grid, points.subspan(next - 1, 2));
    }
  });
  if (!same_cost || in_view || base.terrain != nullptr) return same_cost;

  // The steps are good but the waypoints are not: they have lost sight, or terrain has appeared.
  // Merged segments round differently from their parts, so the new steps are checked again.
  if (!index.retrace_by_steps(path)) return false;
  path.for_each_stretch([&](std::span<const Cell> points) {
    same_cost = same_cost && costs_as_before(base, grid, points);
  });
  if (same_cost && plain) path.smooth(grid);
  return same_cost;
}

}  // namespace pf::rt
