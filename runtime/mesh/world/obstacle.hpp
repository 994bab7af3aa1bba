#pragma once

#include <array>
#include <optional>
#include <span>

#include "runtime/mesh/lattice.hpp"

namespace pf::rt {

/// A pf_obstacle that has been checked, and owns its corners.
struct Obstacle {
  bool exists = false;
  pf_shape shape = PF_CYLINDER;
  uint32_t corner_count = 0;
  pf_position base{};
  pf_offset heading{};
  double height = 0;
  double radius = 0;
  pf_offset half_size{};
  std::array<pf_offset, PF_MAX_OBSTACLE_CORNERS> corners{};

  /// Nothing if a number is out of range, or the shape has no area or is not convex.
  static std::optional<Obstacle> from(const pf_obstacle& given);
  /// Its corners point into this.
  pf_obstacle described() const;
  bool operator==(const Obstacle& other) const;
};

/// An obstacle on a mesh's lattice: the ground within `radius` of a convex polygon or of one point.
struct Footprint {
  Footprint(const Obstacle& obstacle, const Lattice& lattice);

  std::span<const RealPoint> core() const { return {points.data(), count}; }

  std::array<RealPoint, PF_MAX_OBSTACLE_CORNERS> points;
  size_t count = 0;
  double radius = 0;
  /// What must be added to the radius so that rounding cannot lose the shape.
  double least_margin = 0;
};

}  // namespace pf::rt
