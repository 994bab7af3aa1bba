// How a point on a mesh reads hub labels. A region is a face, or a part of a large one.
#pragma once

#include "runtime/mesh/mesh_view.hpp"

namespace pf::rt {

/// A node of a face's k-d tree.
struct MeshSplit {
  enum Kind : uint32_t { kRegion, kByX, kByY };

  int32_t at;  ///< Points below this go to the first child.
  uint32_t kind;
  uint32_t index;  ///< A region, or the first of two children, which come after their parent.
};

/// A visibility mask is a cone of sight, as three indexes into the ray points: its apex, and a
/// point on each ray. A ray whose point is the apex rules nothing out.
struct ConeMask {
  static constexpr int kBits = 21;
  static constexpr uint64_t kMask = (uint64_t{1} << kBits) - 1;

  uint64_t apex, right, left;

  uint64_t packed() const { return apex | right << kBits | left << 2 * kBits; }
  static ConeMask unpacked(uint64_t mask) {
    return {mask & kMask, mask >> kBits & kMask, mask >> 2 * kBits};
  }
};

struct MeshRegions {
  uint32_t count = 0;
  std::span<const MeshSplit> splits;      ///< Each face's root, then the other nodes.
  std::span<const MeshPoint> ray_points;  ///< The corners, then other points.

  uint32_t region_of(MeshSpot spot) const {
    const MeshSplit* split = &splits[spot.face];
    while (split->kind != MeshSplit::kRegion) {
      const int32_t value = split->kind == MeshSplit::kByX ? spot.at.x : spot.at.y;
      split = &splits[split->index + (value < split->at ? 0 : 1)];
    }
    return split->index;
  }
};

/// A query point, as LabelSearch wants it.
class MeshLabelEnd {
 public:
  /// This holds only on a mesh without links, and there alone the separation is above zero.
  static constexpr bool kBoundsCost = true;

  MeshLabelEnd(const MeshRegions& regions, MeshSpot spot)
      : MeshLabelEnd(regions, spot.at, regions.region_of(spot)) {}
  MeshLabelEnd(const MeshRegions& regions, MeshPoint at, uint32_t region)
      : points_(regions.ray_points.data()), at_(at), region_(region) {}

  uint32_t region() const { return region_; }
  Cost cost_to(Vertex vertex) const { return walk_cost(at_, points_[vertex]); }
  bool sees(uint64_t mask) const {
    const ConeMask cone = ConeMask::unpacked(mask);
    const MeshPoint apex = points_[cone.apex];
    const int64_t x = int64_t{at_.x} - apex.x;
    const int64_t y = int64_t{at_.y} - apex.y;
    const auto side = [&](MeshPoint on_ray) {
      return (int64_t{on_ray.x} - apex.x) * y - (int64_t{on_ray.y} - apex.y) * x;
    };
    return (side(points_[cone.right]) | -side(points_[cone.left])) >= 0;
  }

 private:
  const MeshPoint* points_;
  MeshPoint at_;
  uint32_t region_;
};

}  // namespace pf::rt
