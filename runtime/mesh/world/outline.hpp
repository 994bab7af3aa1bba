// The convex polygons that a world cuts out of a mesh.
#pragma once

#include <array>
#include <span>

#include "runtime/base/growing_list.hpp"
#include "runtime/mesh/mesh_view.hpp"

namespace pf::rt {

/// How far a cut may stray from its outline, in steps.
inline constexpr int32_t kSlackSteps = 16;
/// A point this near counts as inside: where two cuts cross, each may push the other aside.
inline constexpr int32_t kCoverSteps = 3 * kSlackSteps;

struct Bounds {
  MeshPoint low, high;

  static Bounds of(MeshPoint a, MeshPoint b) { return Bounds{a, a}.with(b); }
  Bounds with(MeshPoint point) const {
    return {{std::min(low.x, point.x), std::min(low.y, point.y)},
            {std::max(high.x, point.x), std::max(high.y, point.y)}};
  }
  Bounds grown(int32_t steps) const {
    return {low - MeshPoint{steps, steps}, high + MeshPoint{steps, steps}};
  }
  bool meets(const Bounds& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
           other.low.y <= high.y;
  }
};

struct OutlineSide {
  MeshPoint from, to;
  double length;

  /// How far inside the side's line a point lies, in steps.
  double depth(MeshPoint point) const {
    return static_cast<double>(side_of(from, to, point)) / length;
  }
};

/// Convex and counter-clockwise.
struct Outline {
  std::span<const OutlineSide> sides;
  Bounds bounds;

  /// Whether the point is inside, or outside by no more than about `slack`.
  bool holds(MeshPoint point, int32_t slack) const;
  /// The same for any point of a segment. A negative slack asks how deep it goes.
  bool touches(MeshPoint from, MeshPoint to, int32_t slack) const;
};

/// Cuts a convex polygon down by one line after another.
class Clipper {
 public:
  explicit Clipper(const pf_allocator& allocator = {}) : points_(allocator), next_(allocator) {}

  /// The polygon, for the caller to fill.
  GrowingList<RealPoint>& points() { return points_; }
  [[nodiscard]] bool start_from(const Outline& outline);
  /// Keeps what lies at least `inset` to the left of a line.
  [[nodiscard]] bool clip(MeshPoint line_from, MeshPoint line_to, double inset);
  /// Keeps what lies at least `inset` inside the sides.
  [[nodiscard]] bool clip(std::span<const OutlineSide> sides, double inset);
  /// Of a polygon that is not empty.
  RealPoint centre() const;

 private:
  GrowingList<RealPoint> points_, next_;
};

/// Makes outlines and holds them. A call that returns false has run out of memory.
class Outlines {
 public:
  explicit Outlines(const pf_allocator& allocator = {});

  void clear() {
    sides_.clear();
    ranges_.clear();
  }
  /// Adds the ground within `radius` steps of a convex, counter-clockwise polygon or of one point,
  /// unless none of that is near a mesh of this extent.
  [[nodiscard]] bool add(std::span<const RealPoint> core, double radius, MeshPoint extent);
  /// Puts them in an order that depends only on their shapes, from left to right.
  void sort();

  size_t size() const { return ranges_.size(); }
  Outline operator[](size_t index) const { return outline_of(ranges_[index]); }

 private:
  struct Range {
    uint32_t first, count;
    Bounds bounds;
  };

  Outline outline_of(const Range& range) const {
    return {{sides_.data() + range.first, range.count}, range.bounds};
  }
  bool grow(std::span<const RealPoint> core, double radius);
  bool add_rounded();

  GrowingList<OutlineSide> sides_;
  GrowingList<Range> ranges_;
  Clipper clipper_;
  std::array<RealPoint, 16> unit_circle_{};
};

}  // namespace pf::rt
