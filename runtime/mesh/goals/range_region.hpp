// The ground that is within range of a target: inside a circle as seen from above, between two
// heights, and perhaps in sight. Within one wedge of sight and one plane triangle all of that is
// convex, so the nearest point of it can be found exactly.
#pragma once

#include "runtime/mesh/goals/convex_part.hpp"
#include "runtime/mesh/goals/target_sight.hpp"

namespace pf::rt {

/// Whether its numbers and flags make sense on this mesh.
bool is_well_formed(const MeshView& mesh, const pf_mesh_goal& goal);

class RangeRegion {
 public:
  /// Steps by which rounding may move a point across the circle.
  static constexpr double kRimSteps = 2;

  /// `built` is `mesh` with no edits. `sight` is null if the goal does not ask for it, and may be
  /// begun later.
  void assign(const MeshView& mesh, const MeshView& built, const pf_mesh_goal& goal,
              const TargetSight* sight);

  RealPoint centre() const { return centre_; }
  double radius() const { return radius_; }
  /// A lattice point within the mesh's extent, and a distance from it that covers the region.
  MeshPoint hub() const { return hub_; }
  double hub_radius() const { return hub_radius_; }

  /// The spot of the region nearest to `apex` that lies in this face and wedge, if it is nearer
  /// than `bound`.
  std::optional<MeshSpot> nearest_spot(uint32_t face, MeshPoint apex, const Wedge& wedge,
                                       double bound) const;

 private:
  struct Look;

  void look_through(Look& look) const;
  void look_between_heights(const ConvexPart& part, Look& look) const;
  bool cut_to_heights(const MeshView& detail, std::array<const MeshEdge*, 3> corners,
                      ConvexPart& part) const;
  std::optional<MeshPoint> nearest_point(const ConvexPart& part, const Look& look) const;

  const MeshView* mesh_ = nullptr;
  const TargetSight* sight_ = nullptr;
  RealPoint centre_{};
  double radius_ = 0;
  MeshPoint hub_{};
  double hub_radius_ = 0;
  double lowest_ = 0, highest_ = 0;
};

}  // namespace pf::rt
