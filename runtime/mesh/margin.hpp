// The ground that a round agent cannot stand on, because a wall is too near. The compiler takes it
// from beside a mesh's own walls, and a world from round its obstacles.
#pragma once

#include <array>

#include "runtime/base/buffer.hpp"
#include "runtime/mesh/mesh_view.hpp"

namespace pf::rt {

/// A radius of fewer steps than this is lost in rounding, and is taken as zero.
inline constexpr double kLeastRadiusSteps = 16;

/// Calls `visit` with the corners of a polygon that stands round an arc of the unit circle, last to
/// first. The arc runs clockwise between two unit vectors. Halving needs only square roots, which
/// unlike sines are the same on every platform.
template <class Visit>
void for_each_corner_of_arc(RealPoint from, RealPoint to, const Visit& visit) {
  // The cosine of a little over 22.5 degrees: a right angle is rounded in four steps.
  constexpr double kArcStep = 0.9238;
  if (dot(from, to) >= kArcStep) return visit((from + to) * (1 / (1 + dot(from, to))));
  const RealPoint middle = unit({from.y - to.y, to.x - from.x});
  for_each_corner_of_arc(middle, to, visit);
  for_each_corner_of_arc(from, middle, visit);
}

/// The strip beside a wall, and the rounding at its end if the ground turns round that. Roundings
/// are polygons that stand at most 2% further off than the radius.
class Margin {
 public:
  /// `wall` is an edge that cannot be crossed, of an open face.
  Margin(const MeshView& mesh, uint32_t wall, double radius_steps);

  /// Counter-clockwise. The first two points are the wall's ends.
  std::span<MeshPoint> outline() { return {points_.data(), count_}; }

 private:
  void add_rounding(const MeshView& mesh, uint32_t wall_out, double radius_steps);

  std::array<MeshPoint, 2 + 2 * 16> points_{};  ///< A rounding has at most 16 corners.
  size_t count_ = 0;
};

/// Finds the faces that a wall's margin may cover. They are those that can be walked to from the
/// wall without leaving the margin, so a margin never falls on the floor above or below.
class MarginFaces {
 public:
  [[nodiscard]] bool allocate(const pf_allocator& allocator, uint32_t face_count) {
    return found_.allocate(allocator, face_count) && is_found_.allocate(allocator, face_count, 0);
  }

  /// The result lasts until the next call.
  std::span<const uint32_t> find(const MeshView& mesh, uint32_t wall, double radius_steps);

 private:
  List<uint32_t> found_;
  Buffer<uint8_t> is_found_;
};

}  // namespace pf::rt
