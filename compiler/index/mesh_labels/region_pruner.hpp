// Shortens the label of one region of a mesh. A way to a hub is needed only if it is the shortest
// from some point of the region. The pruner finds the best ways from a few sample points, and drops
// every way that one of those beats from all the points that could take it.
#pragma once

#include "compiler/geometry/convex.hpp"
#include "compiler/index/labels/hub_labels.hpp"
#include "compiler/lower/mesh/corner_sight.hpp"

namespace pf::compiler {

/// A corner's cone of sight into one face.
struct FaceCone {
  Vertex corner;
  Flank flank;
  rt::Wedge wedge;
};

/// A way from part of a region to a hub: straight to a corner, then along the hub's tree.
struct Way {
  uint32_t cone;  ///< An index into the face's cones.
  uint32_t hub;
  uint32_t node;
  rt::Wedge wedge;  ///< The part of the cone from which the way is taut.
  double rest;      ///< Lattice steps from the corner to the hub.
  double longest;   ///< Steps to the hub from the furthest point that may take it.
};

/// Finds which ways a region's label needs: those that are shortest from some point of it.
class RegionPruner {
 public:
  RegionPruner(const rt::MeshView& mesh, const HubLabels& labels);

  /// Every way through the cones that bends round its corner.
  std::vector<Way> taut_ways(Side side, std::span<const FaceCone> cones) const;
  /// Drops the ways that miss the region, and many that are nowhere in it the shortest.
  void prune(Side side, std::span<const FaceCone> cones, const Convex& region,
             std::vector<Way>& ways);

 private:
  /// The best way to a hub from a sample point of the region, perhaps through a more important hub.
  /// Any way that it beats from every point can be dropped.
  struct Rival {
    double total;
    uint32_t cone;
  };

  void prune_from(RealPoint sample, std::vector<Way>& ways);
  Rival rival_for(uint32_t hub);
  const Convex& part_for(const Way& way);
  bool is_beaten(const Way& way, const Rival& rival, RealPoint sample);
  MeshPoint apex_of(uint32_t cone) const { return mesh_.corners[cones_[cone].corner].at; }

  const rt::MeshView& mesh_;
  const HubLabels& labels_;
  double margin_;  ///< A bound on what rounding adds to a path, in lattice steps.
  std::vector<Rival> direct_, rivals_;  ///< By hub; unset between samples.
  Convex half_, part_;

  // The arguments of the current call to `prune`.
  Side side_ = kForward;
  std::span<const FaceCone> cones_;
  const Convex* region_ = nullptr;
};

}  // namespace pf::compiler
