#include "runtime/mesh/link_bounds.hpp"

namespace pf::rt {

void LinkBounds::add_links(const MeshView& mesh, Side side) {
  // Each target takes a pass over the links, and among very many a few are of little use.
  const size_t most = mesh.links.size() <= kFewLinks ? targets_.size()
                      : mesh.links.size() <= 64      ? 3
                                                     : 1;
  for (;;) {
    Target best{{}, HUGE_VAL};
    for (Vertex near = mesh.first_link_end(); near < mesh.corners.size(); ++near) {
      const Vertex far = mesh.other_end(near);
      const double cost = mesh.links[mesh.link_at(near)].steps();
      if (cost >= best.rest || !mesh.can_jump_from(side == kForward ? near : far)) continue;
      const double rest = cost + from(real(mesh.corners[far].at));
      if (rest < best.rest && rest < from(real(mesh.corners[near].at)))
        best = {mesh.corners[near].at, rest};
    }
    if (best.rest == HUGE_VAL || count_ == most) {
      floor_ = best.rest;
      return;
    }
    targets_[count_++] = best;
  }
}

double LinkBounds::by_link(const MeshView& mesh, MeshPoint point) const {
  double bound = HUGE_VAL;
  for (Vertex near = mesh.first_link_end(); near < mesh.corners.size(); ++near) {
    if (!mesh.can_jump_from(near)) continue;
    bound = std::min(bound, weight_ * length(mesh.corners[near].at - point) +
                                mesh.links[mesh.link_at(near)].steps() +
                                from(real(mesh.corners[mesh.other_end(near)].at)));
  }
  return bound;
}

}  // namespace pf::rt
