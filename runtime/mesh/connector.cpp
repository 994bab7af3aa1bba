#include "runtime/mesh/connector.hpp"

namespace pf::rt {

struct MeshConnector::Viewer {
  const MeshView& mesh;
  MeshPoint apex;
  uint32_t other_face;
  List<Cone>& cones;
  List<Anchor>& anchors;
  Buffer<uint8_t>& listed;

  void add(Vertex corner) {
    if (std::exchange(listed[corner], 1) == 0) anchors.push({corner, 0});
  }
  void see_face(uint32_t face, const Wedge& wedge) {
    if (mesh.links.empty()) return;
    for (const Vertex end : mesh.link_ends_in(face)) {
      if (wedge.holds(mesh.corners[end].at - apex)) add(end);
    }
  }
  void see_vertex(uint32_t edge) {
    const MeshEdge& own = mesh.edges[edge];
    if (own.vertex < mesh.corners.size() && mesh.can_turn(edge, own.from - apex, other_face)) {
      add(own.vertex);
    }
  }
  uint32_t goal_face() const { return other_face; }
  void pass(const Cone& cone) {
    // Waiting cones do not overlap and each is bounded by a vertex, so a real mesh has room.
    if (!cones.full()) cones.push(cone);
  }
};

bool MeshConnector::allocate(const pf_allocator& allocator, const MeshView& mesh) {
  mesh_ = &mesh;
  return cones_.allocate(allocator, mesh.edges.size()) &&
         anchors_[kForward].allocate(allocator, mesh.corners.size()) &&
         anchors_[kBackward].allocate(allocator, mesh.corners.size()) &&
         listed_.allocate(allocator, mesh.corners.size(), 0);
}

std::span<const Anchor> MeshConnector::anchors(Side side, MeshSpot spot, uint32_t other_face) {
  List<Anchor>& found = anchors_[side];
  found.clear();
  Viewer viewer{*mesh_, spot.at, other_face, cones_, found, listed_};
  look_around(*mesh_, spot, viewer);
  while (!cones_.empty()) look_across(*mesh_, spot.at, cones_.pop(), viewer);
  for (Anchor& anchor : found) {
    anchor.cost = walk_cost(spot.at, mesh_->corners[anchor.vertex].at);
    listed_[anchor.vertex] = 0;
  }
  return found;
}

}  // namespace pf::rt
