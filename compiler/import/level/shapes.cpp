#include "compiler/import/level/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pf::compiler {
namespace {

using Point = Outline::Point;

/// Rounding leaves an edge that was snapped to the grid at most this far off it.
constexpr double kSlack = 1e-6;

/// The cells from `low` up to `high` along one axis, as far as they lie within a clip.
struct Span {
  Span(double low, double high, int32_t clip_first, int32_t clip_size)
      : first(static_cast<int32_t>(std::clamp<double>(low, clip_first, clip_first + clip_size))),
        end(static_cast<int32_t>(std::clamp<double>(high, clip_first, clip_first + clip_size))) {}

  int32_t first, end;
};

Span overlapped(double a, double b, int32_t clip_first, int32_t clip_size) {
  return {std::floor(std::min(a, b) + kSlack), std::ceil(std::max(a, b) - kSlack), clip_first,
          clip_size};
}

Span centered(double low, double high, int32_t clip_first, int32_t clip_size) {
  return {std::ceil(low - 0.5), std::ceil(high - 0.5), clip_first, clip_size};
}

void add_run(Span columns, int32_t y, Runs& runs) {
  if (columns.first < columns.end) runs.push_back({columns.first, y, columns.end - columns.first});
}

double x_at(Point top, Point bottom, double y) {
  return std::lerp(top.x, bottom.x, std::clamp((y - top.y) / (bottom.y - top.y), 0.0, 1.0));
}

void add_segment(Point top, Point bottom, const CellArea& clip, Runs& runs) {
  if (top.y > bottom.y) std::swap(top, bottom);
  const bool is_level = top.y == bottom.y;
  const Span rows = overlapped(top.y, bottom.y, clip.y, clip.height);
  for (int32_t y = rows.first; y < rows.end; ++y) {
    add_run(overlapped(is_level ? top.x : x_at(top, bottom, y),
                       is_level ? bottom.x : x_at(top, bottom, y + 1), clip.x, clip.width),
            y, runs);
  }
}

/// False unless the segment lies along the edges of cells. It walls each edge that it overlaps.
bool add_wall(Point from, Point to, const CellArea& clip, std::vector<Wall>& walls) {
  // A tile's shapes are kept a little inside its image.
  constexpr double kOffEdge = 1e-3;
  const auto on_one_edge = [](double a, double b) {
    return std::max(std::abs(a - std::round(a)), std::abs(b - std::round(a))) <= kOffEdge;
  };
  const auto after_edge = [](double at, int32_t first, int32_t size) {
    return Span(std::round(at), std::round(at) + 1, first, size);
  };
  const auto along = [](double a, double b, int32_t first, int32_t size) {
    return overlapped(std::min(a, b) + kOffEdge, std::max(a, b) - kOffEdge, first, size);
  };
  const bool is_level = on_one_edge(from.y, to.y);
  if (!is_level && !on_one_edge(from.x, to.x)) return false;
  const Span rows =
      is_level ? after_edge(from.y, clip.y, clip.height) : along(from.y, to.y, clip.y, clip.height);
  const Span columns =
      is_level ? along(from.x, to.x, clip.x, clip.width) : after_edge(from.x, clip.x, clip.width);
  for (int32_t y = rows.first; y < rows.end && columns.first < columns.end; ++y)
    walls.push_back(
        {{columns.first, y, columns.end - columns.first}, is_level ? PF_NORTH : PF_WEST});
  return true;
}

void add_edges(const Outline& outline, const CellArea& clip, Runs& runs) {
  Point from = outline.points.back();
  for (const Point to : outline.points) add_segment(std::exchange(from, to), to, clip, runs);
}

void add_line(const Outline& outline, const CellArea& clip, Runs& runs, std::vector<Wall>& walls) {
  // A point on the edge between two cells would otherwise overlap neither.
  const auto nudged = [](Point point) {
    return Point{point.x + 10 * kSlack, point.y + 10 * kSlack};
  };
  Point from = outline.points.front();
  bool has_length = false;
  for (const Point to : outline.points) {
    if (std::hypot(to.x - from.x, to.y - from.y) <= kSlack) continue;
    has_length = true;
    if (!add_wall(from, to, clip, walls)) add_segment(nudged(from), nudged(to), clip, runs);
    from = to;
  }
  if (!has_length) add_segment(nudged(from), nudged(from), clip, runs);
}

/// Fills between each pair of edges that a row's centre line crosses.
void add_inside(const Outline& outline, const CellArea& clip, Runs& runs) {
  std::vector<std::pair<int32_t, double>> crossings;
  Point from = outline.points.back();
  for (const Point to : outline.points) {
    const auto [top, bottom] = from.y < to.y ? std::pair(from, to) : std::pair(to, from);
    const Span rows = centered(top.y, bottom.y, clip.y, clip.height);
    for (int32_t y = rows.first; y < rows.end; ++y) {
      crossings.emplace_back(y, x_at(top, bottom, y + 0.5));
    }
    from = to;
  }
  std::ranges::sort(crossings);
  for (size_t at = 0; at + 1 < crossings.size(); at += 2) {
    const auto [y, left] = crossings[at];
    add_run(centered(left, crossings[at + 1].second, clip.x, clip.width), y, runs);
  }
}

}  // namespace

Outline rectangle(double x, double y, double width, double height) {
  return {{{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}},
          width != 0 && height != 0};
}

Mark rasterize(std::span<const Outline> outlines, const CellArea& clip) {
  Runs edges;
  Runs centers;
  std::vector<Wall> walls;
  for (const Outline& outline : outlines) {
    if (outline.points.empty()) continue;
    if (outline.closed) {
      add_edges(outline, clip, edges);
      add_inside(outline, clip, centers);
    } else {
      add_line(outline, clip, centers, walls);
    }
  }
  edges.insert(edges.end(), centers.begin(), centers.end());
  return {.runs = std::move(edges), .centers = std::move(centers), .walls = std::move(walls)};
}

}  // namespace pf::compiler
