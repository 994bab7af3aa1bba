// Meshes live on an integer lattice, so every test of side or direction is exact.
#pragma once

#include <cmath>
#include <cstdint>

#include "pf/pf.h"
#include "runtime/base/cost.hpp"

namespace pf::rt {

/// Coordinates run from zero to here, which keeps products of differences within 64 bits.
inline constexpr int32_t kLatticeSide = 1 << 30;

/// A place on the lattice, or the direction from one place to another.
struct MeshPoint {
  int32_t x, y;

  friend constexpr MeshPoint operator+(MeshPoint a, MeshPoint b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr MeshPoint operator-(MeshPoint a, MeshPoint b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr MeshPoint operator-(MeshPoint a) { return {-a.x, -a.y}; }
  friend constexpr bool operator==(MeshPoint, MeshPoint) = default;
};

/// Positive if `b` points to the left of `a`.
constexpr int64_t cross(MeshPoint a, MeshPoint b) {
  return int64_t{a.x} * b.y - int64_t{a.y} * b.x;
}
constexpr int64_t dot(MeshPoint a, MeshPoint b) { return int64_t{a.x} * b.x + int64_t{a.y} * b.y; }
/// Positive if `point` lies to the left of the line from `from` to `to`.
constexpr int64_t side_of(MeshPoint from, MeshPoint to, MeshPoint point) {
  return cross(to - from, point - from);
}
/// Whether `middle` lies on the segment from `before` to `after`, ends included.
constexpr bool lies_between(MeshPoint before, MeshPoint middle, MeshPoint after) {
  return side_of(before, after, middle) == 0 && dot(middle - before, after - middle) >= 0;
}

/// Whether the polygon of `point(0)` to `point(count - 1)` is convex and counter-clockwise.
template <class PointAt>
bool is_convex(size_t count, PointAt point) {
  const auto points_up = [](MeshPoint step) { return step.y > 0 || (step.y == 0 && step.x > 0); };
  size_t laps = 0;  // A star also turns left at every vertex, but goes round twice.
  for (size_t i = 0; i < count; ++i) {
    const MeshPoint in = point(i) - point((i == 0 ? count : i) - 1);
    const MeshPoint out = point(i + 1 == count ? 0 : i + 1) - point(i);
    if (cross(in, out) < 0 || (cross(in, out) == 0 && dot(in, out) <= 0)) return false;
    laps += !points_up(in) && points_up(out) ? 1 : 0;
  }
  return laps == 1;
}

inline double length(MeshPoint step) { return std::sqrt(static_cast<double>(dot(step, step))); }

/// Cost units in one step of the lattice.
inline constexpr double kCostPerStep = 256;
/// Rounded up, so that no detour looks shorter than the straight line.
inline Cost walk_cost(MeshPoint from, MeshPoint to) {
  return static_cast<Cost>(static_cast<int64_t>(length(to - from) * kCostPerStep + 0.999));
}

/// A place between lattice points, for lengths and estimates that need not be exact.
struct RealPoint {
  double x, y;

  friend RealPoint operator+(RealPoint a, RealPoint b) { return {a.x + b.x, a.y + b.y}; }
  friend RealPoint operator-(RealPoint a, RealPoint b) { return {a.x - b.x, a.y - b.y}; }
  friend RealPoint operator*(RealPoint a, double scale) { return {a.x * scale, a.y * scale}; }
};

inline RealPoint real(MeshPoint point) {
  return {static_cast<double>(point.x), static_cast<double>(point.y)};
}
inline MeshPoint rounded(RealPoint point) {
  // The baseline x86-64 has no instruction for std::floor.
  const auto floor = [](double value) {
    const auto whole = static_cast<int32_t>(value);
    return whole - static_cast<int32_t>(whole > value);
  };
  return {floor(point.x + 0.5), floor(point.y + 0.5)};
}
inline double cross(RealPoint a, RealPoint b) { return a.x * b.y - a.y * b.x; }
inline double dot(RealPoint a, RealPoint b) { return a.x * b.x + a.y * b.y; }
inline double length(RealPoint step) { return std::sqrt(dot(step, step)); }
inline RealPoint unit(RealPoint step) { return step * (1 / length(step)); }
/// The unit vector a quarter turn to the left of `step`.
inline RealPoint to_the_left(MeshPoint step) { return unit(real(MeshPoint{-step.y, step.x})); }

/// The point of the segment from `from` to `to` that is nearest to `point`.
inline RealPoint nearest_on_segment(RealPoint from, RealPoint to, RealPoint point) {
  const RealPoint along = to - from;
  const double reach = dot(point - from, along);
  if (reach <= 0) return from;
  return reach >= dot(along, along) ? to : from + along * (reach / dot(along, along));
}
inline double distance_to_segment(RealPoint from, RealPoint to, RealPoint point) {
  return length(nearest_on_segment(from, to, point) - point);
}

/// Ties the lattice to the source's coordinates.
struct Lattice {
  RealPoint origin{};  ///< Whole steps from the source's origin to the lattice's.
  double steps_per_unit = 1;

  double cost_scale() const { return steps_per_unit * kCostPerStep; }
  RealPoint to_steps(const pf_position& position) const {
    return RealPoint{position.x, position.y} * steps_per_unit - origin;
  }
  /// Dividing gives back the very number that a source wrote in decimals.
  pf_position to_source(RealPoint point, double height) const {
    return {(point.x + origin.x) / steps_per_unit, (point.y + origin.y) / steps_per_unit, height};
  }
  pf_position to_source(MeshPoint point, double height) const {
    return to_source(real(point), height);
  }
};

}  // namespace pf::rt
