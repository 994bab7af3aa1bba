#include "runtime/mesh/link_bounds.hpp"

namespace pf::rt {

namespace {

// Whether a link's end is the only one on an island such as a roof, and the trip does not end
// there.
bool is_dead_end(const MeshView& mesh, Vertex end, uint32_t end_face) {
  if (end_face == kNoFace || mesh.links.size() > LinkBounds::kFewLinks) return false;
  const uint32_t component = mesh.faces[mesh.spot_of(end).face].component;
  for (Vertex other = mesh.first_link_end(); other < mesh.corners.size(); ++other) {
    if (other != end && mesh.faces[mesh.spot_of(other).face].component == component) return false;
  }
  return mesh.faces[end_face].component != component;
}

}  // namespace

void LinkBounds::add_links(const MeshView& mesh, uint32_t end_face, Side side) {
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
      if (rest < best.rest && rest < from(real(mesh.corners[near].at)) &&
          !is_dead_end(mesh, far, end_face))
        best = {mesh.corners[near].at, rest};
    }
    if (best.rest == HUGE_VAL || count_ == most) {
      floor_ = best.rest;
      return;
    }
    targets_[count_++] = best;
  }
}

}  // namespace pf::rt
