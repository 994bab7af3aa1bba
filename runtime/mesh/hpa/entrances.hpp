// On a mesh, each face of the base is a leaf of the cluster tree, with whatever pieces it has now.
// Its entrances are points on its edges, and the middle of each link that leads out of it.
#pragma once

#include <bit>

#include "runtime/mesh/hpa/samples.hpp"

namespace pf::rt {

/// An entrance as one of its two leaves sees it.
struct MeshEntrance {
  FacePoint inside;  ///< It has no face if the leaf has no such entrance.
  uint32_t edge;     ///< Of `inside.face`; or for a link, its end there.
  bool is_link;
};

/// An id says where the entrance is, so it does not depend on how a world came to be as it is. It
/// is an edge of the base with a share of its length, or else a link's id.
class EntranceIds {
 public:
  static constexpr uint32_t kLink = 1U << 31;

  EntranceIds() = default;
  explicit EntranceIds(const MeshView& base)
      : base_(&base),
        bits_(31 - static_cast<int>(std::bit_width(base.edges.size()))),
        shares_(1U << bits_),
        share_(1.0 / shares_) {}

  static bool is_link(uint32_t id) { return id >= kLink; }
  /// For an entrance that is not a link.
  RealPoint point_of(uint32_t id) const {
    const MeshEdge& edge = base_->edges[id >> bits_];
    const double share = ((id & (shares_ - 1)) + 0.5) * share_;
    return real(edge.from) + real(base_->end_of(edge) - edge.from) * share;
  }
  /// `whole` is a face of the base.
  MeshEntrance find(const MeshView& mesh, uint32_t whole, uint32_t id) const {
    if (is_link(id)) return find_link(mesh, whole, id - kLink);
    const uint32_t lesser = id >> bits_;
    const uint32_t edge = base_->edges[lesser].face == whole ? lesser : base_->edges[lesser].twin;
    return mesh.is_closed(whole) ? find_on_parts(mesh, edge, point_of(id))
                                 : MeshEntrance{{point_of(id), whole}, edge, false};
  }

  /// Calls `visit(id, beyond)` for each entrance of a face of the base, with the face that it leads
  /// to. `spacing_to(beyond)` sets how many an edge has. Two on a tiny edge may have one id.
  template <class SpacingTo, class Visit>
  void for_each(const MeshView& mesh, uint32_t whole, SpacingTo spacing_to, Visit visit) const {
    for (uint32_t edge = base_->faces[whole].first_edge; edge < base_->faces[whole + 1].first_edge;
         ++edge) {
      const MeshEdge& own = base_->edges[edge];
      if (own.twin == kNoEdge || own.beyond == whole) continue;
      const double spacing = spacing_to(own.beyond);
      mesh.for_each_part(edge, [&](uint32_t part) {
        if (mesh.across(part) == kNoEdge || mesh.is_excluded(mesh.edges[part].face)) return;
        const EdgeSamples samples(mesh, part, spacing);
        for (uint32_t index = 0; index < samples.count; ++index)
          visit(id_at(std::min(edge, own.twin), samples[index]), own.beyond);
      });
    }
    for_each_link_end(mesh, whole, [&](Vertex end) {
      const uint32_t far = mesh.spot_of(mesh.other_end(end)).face;
      if (mesh.whole_face(far) != whole && !mesh.is_excluded(far))
        visit(kLink | mesh.links[mesh.link_at(end)].id, mesh.whole_face(far));
    });
  }

  /// Calls `visit` with each end of a link on the open pieces of a face of the base.
  template <class Visit>
  static void for_each_link_end(const MeshView& mesh, uint32_t whole, Visit visit) {
    if (mesh.links.empty()) return;
    mesh.for_each_open_piece(whole, [&](uint32_t face) {
      for (const Vertex end : mesh.link_ends_in(face)) visit(end);
    });
  }

 private:
  uint32_t id_at(uint32_t edge, RealPoint point) const;
  static MeshEntrance find_link(const MeshView& mesh, uint32_t whole, uint32_t link_id);
  static MeshEntrance find_on_parts(const MeshView& mesh, uint32_t base_edge, RealPoint point);

  const MeshView* base_ = nullptr;
  int bits_ = 0;
  uint32_t shares_ = 1;
  double share_ = 1;
};

/// Whether every way across a leaf is a straight line, to an entrance that is not a link.
inline bool is_plain_leaf(const MeshView& mesh, uint32_t whole) {
  return !mesh.is_closed(whole) && mesh.link_ends_in(whole).empty();
}

/// What it costs to leave by an entrance, or with kBackward to come in by it. Only links cost.
inline double toll_at(const MeshView& mesh, const MeshEntrance& entrance, Side side) {
  if (!entrance.is_link) return 0;
  const Vertex from = side == kForward ? entrance.edge : mesh.other_end(entrance.edge);
  return mesh.can_jump_from(from) ? mesh.links[mesh.link_at(from)].steps() / 2 : HUGE_VAL;
}

}  // namespace pf::rt
