// The point of a convex set that is nearest to another point, by Seidel's incremental method. The
// set is a disc cut by half-planes. They are taken one at a time, and when one rules out the best
// point so far, the next best lies on its border.
#pragma once

#include <array>
#include <optional>

#include "runtime/mesh/cones.hpp"

namespace pf::rt {

struct HalfPlane {
  RealPoint origin;
  RealPoint inward;  ///< Of length 1.

  static HalfPlane left_of(MeshPoint from, MeshPoint along) {
    return {real(from), to_the_left(along)};
  }
  double depth_of(RealPoint point) const { return dot(inward, point - origin); }
};

/// What is left of a face after a few cuts.
class ConvexPart {
 public:
  ConvexPart(const MeshView& mesh, uint32_t face) : mesh_(&mesh), edges_(mesh.edges_of(face)) {}

  void cut(const HalfPlane& kept) { cuts_[cut_count_++] = kept; }
  void cut(MeshPoint apex, const Wedge& kept) {
    if (kept.right == MeshPoint{}) return;
    cut(HalfPlane::left_of(apex, kept.right));
    cut(HalfPlane::left_of(apex, -kept.left));
  }

  /// Of its points within `radius` of `centre`, and at least `inset` from its borders.
  std::optional<RealPoint> nearest_to(RealPoint point, RealPoint centre, double radius,
                                      double inset) const;

 private:
  /// Two wedges, a triangle, and a limit on each side of its heights.
  static constexpr size_t kMostCuts = 9;

  HalfPlane border(size_t index) const;

  const MeshView* mesh_;
  std::span<const MeshEdge> edges_;
  std::array<HalfPlane, kMostCuts> cuts_{};
  size_t cut_count_ = 0;
};

}  // namespace pf::rt
