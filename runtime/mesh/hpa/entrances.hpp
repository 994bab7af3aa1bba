// On a mesh, each face of the base is a leaf of the cluster tree, with whatever pieces it has now.
// Its entrances are the samples on its edges, and the middle of each link that leads out of it.
#pragma once

#include <bit>

#include "runtime/mesh/hpa/sample_search.hpp"

namespace pf::rt {

/// An entrance as one of its two leaves sees it.
struct MeshEntrance {
  uint32_t id;
  FacePoint inside;
  uint32_t beyond;  ///< The other leaf's face.
  uint32_t edge;    ///< Of `inside.face`; or for a link, its end there.
  uint32_t sample;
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
        shares_(1U << bits_) {}

  static bool is_link(uint32_t id) { return id >= kLink; }
  /// The rest are for entrances that are not links. This one is the lesser of two twins.
  uint32_t base_edge(uint32_t id) const { return id >> bits_; }
  RealPoint point_of(uint32_t id) const {
    const MeshEdge& edge = base_->edges[base_edge(id)];
    const double share = ((id & (shares_ - 1)) + 0.5) / shares_;
    return real(edge.from) + real(base_->end_of(edge) - edge.from) * share;
  }

  /// Calls `visit(MeshEntrance)` for a face of the base. Two on a tiny edge may have one id.
  template <class Visit>
  void for_each(const PricedMesh& ground, uint32_t whole, Visit visit) const {
    const MeshView& mesh = *ground.mesh;
    mesh.for_each_open_piece(whole, [&](uint32_t face) {
      for (uint32_t edge = mesh.faces[face].first_edge; edge < mesh.faces[face + 1].first_edge;
           ++edge) {
        if (mesh.across(edge) == kNoEdge) continue;
        const uint32_t beyond = mesh.whole_face(mesh.edges[edge].beyond);
        if (beyond == whole) continue;
        const EdgeSamples samples(mesh, edge, ground.spacing);
        const uint32_t under = edge_under(whole, beyond, samples.from + samples.along * 0.5);
        for (uint32_t index = 0; index < samples.count; ++index)
          visit(MeshEntrance{
              id_at(under, samples[index]), {samples[index], face}, beyond, edge, index});
      }
      for (const Vertex end : mesh.link_ends_in(face)) {
        const uint32_t far = mesh.spot_of(mesh.other_end(end)).face;
        if (mesh.whole_face(far) == whole || mesh.is_excluded(far)) continue;
        visit(MeshEntrance{kLink | mesh.links[mesh.link_at(end)].id,
                           {real(mesh.corners[end].at), face},
                           mesh.whole_face(far),
                           end,
                           0});
      }
    });
  }

 private:
  uint32_t edge_under(uint32_t whole, uint32_t beyond, RealPoint point) const;
  uint32_t id_at(uint32_t edge, RealPoint point) const;

  const MeshView* base_ = nullptr;
  int bits_ = 0;
  uint32_t shares_ = 1;
};

/// Whether every way across a leaf is a straight line, to an entrance that is not a link.
inline bool is_plain_leaf(const MeshView& mesh, uint32_t whole) {
  return !mesh.is_closed(whole) && mesh.link_ends_in(whole).empty();
}

/// What it costs to leave by an entrance, or with kBackward to come in by it. Only links cost.
double toll_at(const MeshView& mesh, const MeshEntrance& entrance, Side side);
/// After a search of the leaf, the cost between its start and the entrance, with that toll.
double cost_through(const MeshView& mesh, const SampleSearch& search, const MeshEntrance& entrance,
                    Side side);

}  // namespace pf::rt
