#include "runtime/grid/waypoints.hpp"

#include "runtime/grid/sight.hpp"

namespace pf::rt {

size_t drop_straight_points(std::span<Cell> points) {
  size_t kept = std::min<size_t>(points.size(), 2);
  for (size_t next = kept; next < points.size(); ++next) {
    kept -= static_cast<size_t>(lies_between(points[kept - 2], points[kept - 1], points[next]));
    points[kept++] = points[next];
  }
  return kept == 2 && same_cell(points[0], points[1]) ? 1 : kept;
}

size_t smooth_points(const CellSet& open, std::span<Cell> points) {
  size_t kept = 0;
  for (const Cell point : points) {
    while (kept >= 2 && in_sight(open, points[kept - 2], point)) --kept;
    points[kept++] = point;
  }
  return kept;
}

}  // namespace pf::rt
