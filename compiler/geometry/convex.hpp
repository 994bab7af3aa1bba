// Convex areas in floating-point coordinates. Every rounding makes them larger, which is safe both
// for proving that a label can do without an entry and for measuring where faces overlap.
#pragma once

#include <algorithm>
#include <vector>

#include "runtime/mesh/cones.hpp"

namespace pf::compiler {

using rt::MeshPoint;
using rt::RealPoint;

/// The corners, counter-clockwise.
using Convex = std::vector<RealPoint>;

/// The points to the left of a directed line.
struct HalfPlane {
  HalfPlane(RealPoint through, RealPoint direction) : through_(through), direction_(direction) {}

  /// How far inside the point lies, in lattice steps, times the length of the line's direction.
  double depth(RealPoint point) const { return cross(direction_, point - through_); }
  double slack() const { return 0.01 * (std::abs(direction_.x) + std::abs(direction_.y)); }
  /// Whether all of the area is inside, beyond doubt.
  bool holds(const Convex& area) const {
    return std::ranges::all_of(area, [&](RealPoint point) { return depth(point) >= slack(); });
  }

  /// Whether all of the area is inside, or outside by far less than a step.
  bool nearly_holds(const Convex& area) const {
    return std::ranges::all_of(area, [&](RealPoint point) { return depth(point) >= -8 * slack(); });
  }

  void clip(const Convex& area, Convex& kept) const {
    kept.clear();
    if (area.empty()) return;
    RealPoint from = area.back();
    double before = depth(from) + slack();
    for (const RealPoint to : area) {
      const double after = depth(to) + slack();
      if ((before < 0) != (after < 0))
        kept.push_back(from + (to - from) * (before / (before - after)));
      if (after >= 0) kept.push_back(to);
      from = to;
      before = after;
    }
  }

 private:
  RealPoint through_, direction_;
};

inline HalfPlane right_bound(MeshPoint apex, const rt::Wedge& wedge) {
  return {real(apex), real(wedge.right)};
}
inline HalfPlane left_bound(MeshPoint apex, const rt::Wedge& wedge) {
  return {real(apex), real(-wedge.left)};
}

inline RealPoint centre_of(const Convex& area) {
  RealPoint sum{};
  for (const RealPoint point : area) sum = sum + point;
  return sum * (1.0 / static_cast<double>(area.size()));
}

inline double area_of(const Convex& area) {
  double twice = 0;
  for (size_t i = 2; i < area.size(); ++i) twice += cross(area[i - 1] - area[0], area[i] - area[0]);
  return twice / 2;
}

}  // namespace pf::compiler
