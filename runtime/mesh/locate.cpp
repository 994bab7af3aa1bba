#include "runtime/mesh/locate.hpp"

#include <algorithm>
#include <limits>

#include "runtime/mesh/fan.hpp"

namespace pf::rt {
namespace {

constexpr double kFar = std::numeric_limits<double>::infinity();

void add_if_new(const MeshView& mesh, MeshSpot spot, MeshSpots& spots) {
  const auto is_same = [&](MeshSpot known) {
    return length(known.at - spot.at) <= kSnapSteps && touches_face(mesh, known, spot.face);
  };
  if (std::ranges::none_of(spots, is_same)) spots.add(spot);
}

// Keeps the open spots whose distance ties with the least so far.
struct Nearest {
  double distance;
  double tie;
  MeshSpots spots;

  void offer(const MeshView& mesh, MeshSpot spot, double its_distance) {
    if (!(its_distance <= distance + tie)) return;
    if (its_distance < distance - tie) spots.clear();
    distance = std::min(distance, its_distance);
    if (!mesh.is_closed(spot.face)) add_if_new(mesh, spot, spots);
  }
};

RealPoint nearest_on_border(const MeshView& mesh, uint32_t face, RealPoint target, bool& inside) {
  RealPoint best{};
  double least = kFar;
  inside = true;
  for (const MeshEdge& edge : mesh.edges_of(face)) {
    const RealPoint from = real(edge.from);
    const RealPoint to = real(mesh.end_of(edge));
    if (cross(to - from, target - from) >= 0) continue;
    inside = false;
    const RealPoint point = nearest_on_segment(from, to, target);
    const double squared = dot(point - target, point - target);
    if (squared < least) best = point;
    least = std::min(least, squared);
  }
  return best;
}

// A lattice point of the face beside `point`. A sliver may have none nearer than a vertex.
MeshPoint settle(const MeshView& mesh, uint32_t face, RealPoint point) {
  const MeshPoint centre = rounded(point);
  if (depth_in(mesh, face, centre) >= 0) return centre;
  MeshPoint best = mesh.edges_of(face)[0].from;
  const auto offer = [&](MeshPoint other) {
    if (length(real(other) - point) < length(real(best) - point)) best = other;
  };
  for (const MeshEdge& edge : mesh.edges_of(face)) offer(edge.from);
  for (int32_t dy = -2; dy <= 2; ++dy) {
    for (int32_t dx = -2; dx <= 2; ++dx) {
      const MeshPoint other{centre.x + dx, centre.y + dy};
      if (depth_in(mesh, face, other) >= 0) offer(other);
    }
  }
  return best;
}

RealPoint clamped(const MeshView& mesh, RealPoint point) {
  return {std::clamp<double>(point.x, 0, mesh.extent.x),
          std::clamp<double>(point.y, 0, mesh.extent.y)};
}

// Calls `visit` with each face near `target` and its nearest spot, ring by ring of grid cells,
// until the rings are further than `reach`, which `visit` may lower.
template <class Visit>
void for_each_face_near(const MeshView& mesh, RealPoint target, const double& reach,
                        FaceFilter filter, Visit visit) {
  const FaceGrid& grid = mesh.grid;
  const auto visit_cell = [&](int64_t column, int64_t row) {
    if (column < 0 || column >= grid.columns) return;
    for (const uint32_t face : grid.at(static_cast<uint32_t>(column), static_cast<uint32_t>(row))) {
      if (filter.allows != nullptr && !filter.allows(filter.context, face)) continue;
      bool inside = false;
      const RealPoint border = nearest_on_border(mesh, face, target, inside);
      const RealPoint point = inside ? clamped(mesh, target) : border;
      const double distance = length(point - target);
      if (distance <= reach + 2) visit(MeshSpot{settle(mesh, face, point), face}, distance);
    }
  };
  const MeshPoint centre = rounded(clamped(mesh, target));
  const double outside = length(real(centre) - target);
  const int64_t column = centre.x >> grid.shift;
  const int64_t row = centre.y >> grid.shift;
  for (int64_t ring = 0; ring < std::max(grid.columns, grid.rows); ++ring) {
    const auto gap = static_cast<double>(std::max<int64_t>(ring - 1, 0) << grid.shift);
    if (length(RealPoint{gap, outside}) > reach + 2) return;
    for (int64_t y = std::max<int64_t>(row - ring, 0); y <= row + ring && y < grid.rows; ++y) {
      const int64_t step = y == row - ring || y == row + ring ? 1 : 2 * ring;
      for (int64_t x = column - ring; x <= column + ring; x += step) visit_cell(x, y);
    }
  }
}

// In lattice steps.
double rise_to(const MeshView& mesh, MeshSpot spot, const pf_position& position) {
  if (mesh.heights.empty()) return 0;
  return std::abs(height_at(mesh, spot) - position.height) * mesh.lattice.steps_per_unit;
}

}  // namespace

int64_t depth_in(const MeshView& mesh, uint32_t face, MeshPoint point) {
  const std::span<const MeshEdge> edges = mesh.edges_of(face);
  MeshPoint from = edges.back().from - point;
  int64_t least = INT64_MAX;
  for (const MeshEdge& edge : edges) {
    const MeshPoint to = edge.from - point;
    least = std::min(least, cross(from, to));
    from = to;
  }
  return least;
}

double height_in_plane(const MeshView& mesh, const MeshEdge& a, const MeshEdge& b,
                       const MeshEdge& c, MeshPoint point) {
  const auto area = static_cast<double>(side_of(a.from, b.from, c.from));
  const double base = mesh.heights[a.vertex];
  const auto share_of_b = static_cast<double>(side_of(a.from, point, c.from)) / area;
  const auto share_of_c = static_cast<double>(side_of(a.from, b.from, point)) / area;
  return base + (mesh.heights[b.vertex] - base) * share_of_b +
         (mesh.heights[c.vertex] - base) * share_of_c;
}

double height_at(const MeshView& mesh, MeshSpot spot) {
  if (mesh.heights.empty()) return 0;
  // A face need not be plane, so it is taken as a fan of triangles.
  const std::span<const MeshEdge> edges = mesh.edges_of(spot.face);
  size_t chosen = 0;
  for (size_t i = 1; i + 1 < edges.size(); ++i) {
    if (side_of(edges[0].from, edges[i].from, edges[i + 1].from) == 0) continue;
    chosen = i;
    if (side_of(edges[0].from, edges[i + 1].from, spot.at) <= 0) break;
  }
  return height_in_plane(mesh, edges[0], edges[chosen], edges[chosen + 1], spot.at);
}

pf_position position_of(const MeshView& mesh, MeshSpot spot) {
  return mesh.lattice.to_source(spot.at, height_at(mesh, spot));
}

bool in_bounds(const MeshView& mesh, const pf_position& position) {
  const RealPoint point = mesh.lattice.to_steps(position);
  return point.x >= -kSnapSteps && point.x <= mesh.extent.x + kSnapSteps &&
         point.y >= -kSnapSteps && point.y <= mesh.extent.y + kSnapSteps;
}

MeshSpots locate(const MeshView& mesh, const pf_position& position) {
  Nearest floor{.distance = kFar, .tie = kSnapSteps};
  if (!in_bounds(mesh, position)) return floor.spots;
  const RealPoint target = mesh.lattice.to_steps(position);
  const MeshPoint point = rounded(clamped(mesh, target));
  for (const uint32_t face : mesh.grid.at(point.x >> mesh.grid.shift, point.y >> mesh.grid.shift)) {
    const int64_t depth = depth_in(mesh, face, point);
    if (depth < 0) continue;
    floor.offer(mesh, {point, face}, rise_to(mesh, {point, face}, position));
    if (depth > 0 && mesh.heights.empty()) break;
  }
  if (floor.distance <= kSnapSteps) return floor.spots;
  // The floor that was meant may end a rounding error away.
  floor.distance -= 2 * kSnapSteps;
  for_each_face_near(mesh, target, kSnapSteps, {}, [&](MeshSpot spot, double) {
    floor.offer(mesh, spot, rise_to(mesh, spot, position));
  });
  return floor.spots;
}

MeshSpots nearest_spots(const MeshView& mesh, const pf_position& position, double reach,
                        FaceFilter filter) {
  Nearest nearest{.distance = reach * mesh.lattice.steps_per_unit, .tie = 2};
  const RealPoint target = mesh.lattice.to_steps(position);
  if (!std::isfinite(length(target))) return nearest.spots;
  for_each_face_near(mesh, target, nearest.distance, filter, [&](MeshSpot spot, double distance) {
    if (mesh.is_closed(spot.face)) return;
    nearest.offer(mesh, spot, length(RealPoint{distance, rise_to(mesh, spot, position)}));
  });
  return nearest.spots;
}

}  // namespace pf::rt
