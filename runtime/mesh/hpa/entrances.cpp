#include "runtime/mesh/hpa/entrances.hpp"

namespace pf::rt {

// Two faces may share several edges in a line. Both look from the lesser face, and so agree.
uint32_t EntranceIds::edge_under(uint32_t whole, uint32_t beyond, RealPoint point) const {
  const auto [near, far] = std::minmax(whole, beyond);
  uint32_t best = kNoEdge;
  const auto gap = [&](uint32_t edge) {
    const MeshEdge& own = base_->edges[edge];
    return distance_to_segment(real(own.from), real(base_->end_of(own)), point);
  };
  for (uint32_t edge = base_->faces[near].first_edge; edge < base_->faces[near + 1].first_edge;
       ++edge) {
    if (base_->edges[edge].twin != kNoEdge && base_->edges[edge].beyond == far &&
        (best == kNoEdge || gap(edge) < gap(best))) {
      best = edge;
    }
  }
  return best;
}

uint32_t EntranceIds::id_at(uint32_t edge, RealPoint point) const {
  const MeshEdge& own = base_->edges[edge];
  const RealPoint along = real(base_->end_of(own) - own.from);
  const double share = dot(point - real(own.from), along) / dot(along, along);
  return edge << bits_ | static_cast<uint32_t>(std::clamp(share * shares_, 0.0, shares_ - 1.0));
}

double toll_at(const MeshView& mesh, const MeshEntrance& entrance, Side side) {
  if (!EntranceIds::is_link(entrance.id)) return 0;
  const Vertex from = side == kForward ? entrance.edge : mesh.other_end(entrance.edge);
  return mesh.can_jump_from(from) ? mesh.links[mesh.link_at(from)].steps() / 2 : HUGE_VAL;
}

double cost_through(const MeshView& mesh, const SampleSearch& search, const MeshEntrance& entrance,
                    Side side) {
  return EntranceIds::is_link(entrance.id)
             ? search.cost_to_link_end(entrance.edge) + toll_at(mesh, entrance, side)
             : search.cost_to_sample(entrance.edge, entrance.sample);
}

}  // namespace pf::rt
