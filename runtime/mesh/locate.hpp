#pragma once

#include <array>
#include <optional>

#include "runtime/mesh/heights.hpp"

namespace pf::rt {

/// Points this many steps apart count as one, whatever rounding came between them.
inline constexpr double kSnapSteps = 64;

/// How many steps outside the mesh a position may be and still count as on it. Games keep positions
/// in floats, and that must not push one off the wall that it stands on.
inline double snap_steps(const MeshView& mesh, const pf_position& position) {
  const double error =
      std::max(std::abs(position.x), std::abs(position.y)) * 0x1p-22 * mesh.lattice.steps_per_unit;
  // Where floats are coarser than this, a game must be using doubles, which need no allowance.
  const double most =
      std::max(mesh.lattice.steps_per_unit / 16, std::max(mesh.extent.x, mesh.extent.y) * 0x1p-16);
  return error <= most ? std::max(kSnapSteps, error) : kSnapSteps;
}

/// How far the position is above or below the spot, in lattice steps. `mesh` has no surface.
inline double rise_to(const MeshView& mesh, MeshSpot spot, const pf_position& position) {
  if (mesh.heights.empty()) return 0;
  return std::abs(height_in_face(mesh, spot) - position.height) * mesh.lattice.steps_per_unit;
}

/// The lattice point nearest to a position, unless that is outside the mesh's bounds.
PF_INLINE std::optional<MeshPoint> point_within(const MeshView& mesh, const pf_position& position) {
  const RealPoint steps = mesh.lattice.to_steps(position) + RealPoint{0.5, 0.5};
  if (!(steps.x >= 0 && steps.y >= 0 && steps.x < mesh.extent.x + 1 && steps.y < mesh.extent.y + 1))
    return std::nullopt;
  return MeshPoint{static_cast<int32_t>(steps.x), static_cast<int32_t>(steps.y)};
}

/// Whether the spot's face is open, holds it at least `least_depth` deep, and is at the position's
/// height there. `mesh` has no surface.
PF_INLINE bool stands_on(const MeshView& mesh, MeshSpot spot, const pf_position& position,
                         int64_t least_depth) {
  const std::span<const MeshEdge> edges = mesh.edges_of(spot.face);
  if (edges.size() != 3 || mesh.heights.empty() || mesh.overlay.base != nullptr) {
    return !mesh.is_closed(spot.face) && depth_in(mesh, spot.face, spot.at) >= least_depth &&
           rise_to(mesh, spot, position) <= kSnapSteps;
  }
  // In a triangle, the products that give the depth also weigh the heights, with no division.
  const MeshPoint a = edges[0].from - spot.at;
  const MeshPoint b = edges[1].from - spot.at;
  const MeshPoint c = edges[2].from - spot.at;
  const int64_t of_a = cross(b, c), of_b = cross(c, a), of_c = cross(a, b);
  if (std::min({of_a, of_b, of_c}) < least_depth) return false;
  const double lift = static_cast<double>(of_a) * (mesh.height_of(edges[0]) - position.height) +
                      static_cast<double>(of_b) * (mesh.height_of(edges[1]) - position.height) +
                      static_cast<double>(of_c) * (mesh.height_of(edges[2]) - position.height);
  return std::abs(lift) * mesh.lattice.steps_per_unit <=
         kSnapSteps * static_cast<double>(of_a + of_b + of_c);
}

/// A few spots that are equally good.
class MeshSpots {
 public:
  static constexpr size_t kMost = 8;

  // Nearly always there is one spot, so the room for the others is neither cleared nor copied.
  MeshSpots() {}  // NOLINT(modernize-use-equals-default)
  MeshSpots(const MeshSpots& other) { *this = other; }
  MeshSpots& operator=(const MeshSpots& other) {
    if (this == &other) return *this;
    count_ = other.count_;
    if (count_ == 1) {
      spots_[0] = other.spots_[0];
    } else {
      std::copy_n(other.spots_, count_, spots_);
    }
    return *this;
  }

  void add(MeshSpot spot) {
    if (count_ < kMost) spots_[count_++] = spot;
  }
  void clear() { count_ = 0; }
  bool empty() const { return count_ == 0; }
  size_t size() const { return count_; }
  const MeshSpot* begin() const { return spots_; }
  const MeshSpot* end() const { return spots_ + count_; }
  const MeshSpot& operator[](size_t index) const { return spots_[index]; }
  const MeshSpot& front() const { return spots_[0]; }

 private:
  size_t count_ = 0;
  union {
    MeshSpot spots_[kMost];
  };
};

/// A lattice point of the face beside `point`. A sliver may have none nearer than a vertex.
MeshPoint settle(const MeshView& mesh, uint32_t face, RealPoint point);
RealPoint nearest_in_face(const MeshView& mesh, uint32_t face, RealPoint point);
/// The open spots of a changed mesh that are a spot of its base, or else within `snap` steps of it.
MeshSpots open_spots_at(const MeshView& mesh, MeshSpot in_base, double snap);
/// Whether the position is within the mesh's bounding box, as seen from above.
bool in_bounds(const MeshView& mesh, const pf_position& position);

/// Where a position stands: on the floor above or below that is nearest to its height. There is no
/// spot if that is closed, or if the position is nearer still to the edge of another floor, and so
/// is a step off that one. There is a spot for each side of a point where obstacles touch.
void locate(const MeshView& mesh, const pf_position& position, MeshSpots& spots);
inline MeshSpots locate(const MeshView& mesh, const pf_position& position) {
  MeshSpots spots;
  locate(mesh, position, spots);
  return spots;
}

struct FaceFilter {
  bool (*allows)(void* context, uint32_t face) = nullptr;
  void* context = nullptr;
};

/// The open spots nearest to a position, in three dimensions, and no more than `reach` from it, in
/// the source's units. A filter picks the faces to look at.
MeshSpots nearest_spots(const MeshView& mesh, const pf_position& position, double reach,
                        FaceFilter filter = {});

}  // namespace pf::rt
