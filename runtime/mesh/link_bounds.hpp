// A heuristic for meshes with links, which can make a path cheaper than the straight line.
//
// With walls ignored, the best way to the goal is straight there or straight to the start of some
// link. Dijkstra's algorithm over the links finds those that help at all, and what is left to pay
// from each. Only the few best are kept, and a floor stands in for the others.
#pragma once

#include <array>

#include "runtime/mesh/mesh_view.hpp"

namespace pf::rt {

class LinkBounds {
 public:
  /// With no more links than this, the bounds are nearly as good as with none.
  static constexpr size_t kFewLinks = 16;

  /// A place to walk to, and the least that a path costs from there, in steps.
  struct Target {
    MeshPoint at;
    double rest;
  };

  /// For kBackward, `end` is the start, and bounds are on the cost from it. It need have no face.
  /// No step costs less than `least_weight`.
  void aim(const MeshView& mesh, MeshSpot end, Side side = kForward, double least_weight = 1) {
    targets_[0] = {end.at, 0};
    count_ = 1;
    floor_ = HUGE_VAL;
    weight_ = least_weight;
    if (!mesh.links.empty()) add_links(mesh, end.face, side);
  }

  /// `steps_to(point)` is a lower bound on the walk to a point.
  template <class StepsTo>
  double least(StepsTo steps_to) const {
    double bound = floor_;
    for (size_t at = 0; at < count_ && targets_[at].rest < bound; ++at)
      bound = std::min(bound, weight_ * steps_to(targets_[at].at) + targets_[at].rest);
    return bound;
  }
  double from(RealPoint point) const {
    return least([&](MeshPoint target) { return length(real(target) - point); });
  }
  Cost cost_from(MeshPoint point) const {
    return static_cast<Cost>(static_cast<int64_t>(from(real(point)) * kCostPerStep));
  }

 private:
  void add_links(const MeshView& mesh, uint32_t end_face, Side side);

  std::array<Target, 9> targets_{};  ///< In order of their rest.
  size_t count_ = 0;
  double floor_ = 0;
  double weight_ = 1;
};

}  // namespace pf::rt
