// Cutting baked ground along the borders between areas. Lengths here are in voxels.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "pf/pf.h"
#include "runtime/mesh/lattice.hpp"

namespace pf::compiler {

struct VoxelTriangle {
  std::array<rt::RealPoint, 3> corners;
  std::array<double, 3> heights;

  /// As seen from above. The other two need it not to be zero.
  double twice_area() const;
  bool covers(rt::RealPoint point) const;
  /// Of its plane.
  double height_at(rt::RealPoint point) const;
};

/// A line on the ground.
struct Border {
  double normal_x, normal_y, offset;

  /// Signed.
  double distance_to(rt::RealPoint point) const {
    return normal_x * point.x + normal_y * point.y + offset;
  }
  friend auto operator<=>(const Border&, const Border&) = default;
};

/// Where the ground passes from one triangle, at `here`, to another at `there`.
Border border_between(const VoxelTriangle& own, rt::RealPoint here, const VoxelTriangle& other,
                      rt::RealPoint there);

/// A point whose area is known, and the borders that pass next to it.
struct AreaSample {
  rt::RealPoint at;
  uint32_t area;
  std::span<const Border> borders;
};

/// A convex piece of ground.
struct AreaPart {
  std::vector<pf_position> corners;
  uint32_t area;
};

/// Adds parts that together are the triangle. There must be a sample, and they are reordered.
void cut_by_area(const VoxelTriangle& triangle, std::span<AreaSample> samples,
                 std::vector<AreaPart>& parts);

}  // namespace pf::compiler
