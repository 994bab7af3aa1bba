// Reads a route out of the cached trees. `Points` maps between a kind of map's points and the
// trees' vertices, with `vertex_of(point)`, `above(point, way_up)` and `is_needless(before, middle,
// after)`.
#pragma once

#include "runtime/core/trees/trees.hpp"

namespace pf::rt {

template <class Point>
struct Climb {
  size_t count;  ///< Of the points below the meeting.
  Point last;    ///< The highest of those.
  Point end;     ///< The next above: the meeting, unless a straight run passes through it.
  bool meets;
};

// Calls `visit(point)` for the points from `from` up that lie below the meeting.
template <class Points, class Point, class Visit>
Climb<Point> climb(const Trees& trees, const TreeRoute& route, const Points& points, Point from,
                   Visit visit) {
  Climb<Point> result{0, from, from, false};
  for (Cost previous = kNoCost;; ++result.count) {
    const size_t row = trees.row(points.vertex_of(result.end), route.tree);
    const Cost depth = trees.depth[row];
    // Depths fall in a sound tree. Insisting on it ends the climb in a damaged one.
    if (depth <= route.meeting_depth || depth >= previous) {
      result.meets = depth == route.meeting_depth;
      return result;
    }
    visit(result.end);
    result.last = result.end;
    result.end = points.above(result.end, trees.way_up.id(row));
    previous = depth;
  }
}

/// Returns how many points the route has, and writes them if there is room.
template <class Points, class Point>
size_t write_tree_path(const Trees& trees, const TreeRoute& route, const Points& points,
                       Point start, Point goal, std::span<Point> out) {
  const auto up = climb(trees, route, points, start, [](Point) {});
  const auto down = climb(trees, route, points, goal, [](Point) {});
  // The two sides enter the meeting by different steps, so at most one runs straight through.
  const Point meeting = up.meets ? up.end : down.end;
  const bool needless =
      up.count > 0 && down.count > 0 && points.is_needless(up.last, meeting, down.last);
  const size_t count = up.count + down.count + (needless ? 0 : 1);
  if (count > out.size()) return count;

  size_t front = 0;
  size_t back = count;
  climb(trees, route, points, start, [&](Point point) { out[front++] = point; });
  climb(trees, route, points, goal, [&](Point point) { out[--back] = point; });
  if (!needless) out[front] = meeting;
  return count;
}

}  // namespace pf::rt
