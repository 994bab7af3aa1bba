#include "runtime/mesh/hpa/entrances.hpp"

namespace pf::rt {

uint32_t EntranceIds::id_at(uint32_t edge, RealPoint point) const {
  const MeshEdge& own = base_->edges[edge];
  const RealPoint along = real(base_->end_of(own) - own.from);
  const double share = dot(point - real(own.from), along) / dot(along, along);
  return edge << bits_ | static_cast<uint32_t>(std::clamp(share * shares_, 0.0, shares_ - 1.0));
}

MeshEntrance EntranceIds::find_link(const MeshView& mesh, uint32_t whole, uint32_t link_id) {
  Vertex end = mesh.end_of_link(link_id);
  if (end == kNoVertex) return {{{}, kNoFace}};
  if (mesh.whole_face(mesh.spot_of(end).face) != whole) end = mesh.other_end(end);
  return {{real(mesh.corners[end].at), mesh.spot_of(end).face}, end, true};
}

// An id is rounded, so its point may lie just beside its part. Both leaves choose the same one.
MeshEntrance EntranceIds::find_on_parts(const MeshView& mesh, uint32_t base_edge, RealPoint point) {
  const MeshEdge& whole = mesh.built().edges[base_edge];
  const RealPoint along = real(mesh.built().end_of(whole) - whole.from);
  MeshEntrance found{{point, kNoFace}};
  double least = HUGE_VAL;
  mesh.for_each_part(base_edge, [&](uint32_t part) {
    const MeshEdge& own = mesh.edges[part];
    const double beyond_ends =
        std::max(dot(real(own.from) - point, along), dot(point - real(mesh.end_of(own)), along));
    if (own.twin == kNoEdge || beyond_ends >= least) return;
    least = beyond_ends;
    found = {{point, own.face}, part, false};
  });
  return found;
}

}  // namespace pf::rt
