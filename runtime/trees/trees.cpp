#include "runtime/trees/trees.hpp"

#include "runtime/base/vectors.hpp"
#include "runtime/grid/waypoints.hpp"

namespace pf::rt {
namespace {

struct GraphPoints {
  using Point = Vertex;

  static Vertex vertex_of(Vertex vertex) { return vertex; }
  static Vertex above(Vertex, uint32_t way_up) { return way_up; }
  static bool is_needless(Vertex, Vertex, Vertex) { return false; }
};

struct GridPoints {
  using Point = Cell;
  const Trees& trees;
  const BitGrid& open;

  Vertex vertex_of(Cell cell) const { return trees.vertex_at(open, cell); }
  static Cell above(Cell cell, uint32_t way_up) { return follow_way_up(cell, way_up); }
  static bool is_needless(Cell before, Cell middle, Cell after) {
    return lies_between(before, middle, after);
  }
};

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

template <class Points, class Point = typename Points::Point>
size_t write_path(const Trees& trees, const TreeRoute& route, const Points& points, Point start,
                  Point goal, std::span<Point> out) {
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

// A route along one tree. Its meeting may yet rise towards the root, which would add to its cost.
struct Candidate {
  Cost depths;
  Cost meeting;
  uint32_t first_chain, last_chain;  ///< Those that decide the meeting; none if first is greater.

  Cost cost() const { return depths - 2 * meeting; }
};

Candidate candidate_for(const Trees& trees, size_t from, size_t to) {
  const uint32_t earlier = std::min(trees.chain.id(from), trees.chain.id(to));
  const uint32_t later = trees.chain.id(from) + trees.chain.id(to) - earlier;
  const Cost meeting = std::min(
      {trees.depth[from], trees.depth[to], trees.hang_depth.least_between(earlier + 1, later)});
  return {trees.depth[from] + trees.depth[to], meeting, earlier + 1, later};
}

}  // namespace

// The chains' own rows are seldom in the cache. So every tree first gets a lower bound without
// them, and only trees that could still win are made exact.
TreeRoute Trees::route(Vertex start, Vertex goal) const {
  for (const Vertex end : {start, goal}) {
    prefetch(depth.bytes + row(end, 0) * depth.stride);
    prefetch(depth.bytes + row(end, tree_count) * depth.stride);
  }
  std::array<Candidate, kMaxTrees> candidates;
  uint32_t likeliest = 0;
  Cost lowest = kNoCost;
  for (uint32_t tree = 0; tree < tree_count; ++tree) {
    candidates[tree] = candidate_for(*this, row(start, tree), row(goal, tree));
    likeliest = candidates[tree].cost() < lowest ? tree : likeliest;
    lowest = std::min(lowest, candidates[tree].cost());
  }

  TreeRoute best;
  const auto settle = [&](uint32_t tree) {
    Candidate& one = candidates[tree];
    if (one.first_chain <= one.last_chain) {
      one.meeting =
          std::min(one.meeting, hang_depth.least_at_ends(one.first_chain, one.last_chain));
    }
    if (one.cost() < best.cost) best = {one.cost(), tree, one.meeting};
  };
  settle(likeliest);
  if (best.meeting_depth == 0) return {};
  for (uint32_t tree = 0; tree < tree_count; ++tree) {
    if (candidates[tree].cost() < best.cost) settle(tree);
  }
  return best;
}

size_t Trees::path(const TreeRoute& route, Vertex start, Vertex goal,
                   std::span<Vertex> vertices) const {
  return write_path(*this, route, GraphPoints{}, start, goal, vertices);
}

size_t Trees::waypoints(const TreeRoute& route, const BitGrid& open, Cell start, Cell goal,
                        std::span<Cell> points) const {
  return write_path(*this, route, GridPoints{*this, open}, start, goal, points);
}

}  // namespace pf::rt
