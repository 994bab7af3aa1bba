#pragma once

#include <array>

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

/// A few spots that are equally good.
class MeshSpots {
 public:
  static constexpr size_t kMost = 8;

  void add(MeshSpot spot) {
    if (count_ < spots_.size()) spots_[count_++] = spot;
  }
  void clear() { count_ = 0; }
  bool empty() const { return count_ == 0; }
  size_t size() const { return count_; }
  const MeshSpot* begin() const { return spots_.data(); }
  const MeshSpot* end() const { return spots_.data() + count_; }
  const MeshSpot& operator[](size_t index) const { return spots_[index]; }
  const MeshSpot& front() const { return spots_[0]; }

 private:
  std::array<MeshSpot, kMost> spots_{};
  size_t count_ = 0;
};

/// A lattice point of the face beside `point`. A sliver may have none nearer than a vertex.
MeshPoint settle(const MeshView& mesh, uint32_t face, RealPoint point);
/// Whether the position is within the mesh's bounding box, as seen from above.
bool in_bounds(const MeshView& mesh, const pf_position& position);

/// Where a position stands: on the floor above or below that is nearest to its height. There is no
/// spot if that is closed, or if the position is nearer still to the edge of another floor, and so
/// is a step off that one. There is a spot for each side of a point where obstacles touch.
MeshSpots locate(const MeshView& mesh, const pf_position& position);

struct FaceFilter {
  bool (*allows)(void* context, uint32_t face) = nullptr;
  void* context = nullptr;
};

/// The open spots nearest to a position, in three dimensions, and no more than `reach` from it, in
/// the source's units. A filter picks the faces to look at.
MeshSpots nearest_spots(const MeshView& mesh, const pf_position& position, double reach,
                        FaceFilter filter = {});

}  // namespace pf::rt
