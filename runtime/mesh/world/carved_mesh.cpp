#include "runtime/mesh/world/carved_mesh.hpp"

#include <bit>

namespace pf::rt {

bool CarvedMesh::allocate(const pf_allocator& allocator, MeshCopy& mesh) {
  mesh_ = &mesh;
  const std::span<const MeshEdge> edges = mesh.base->edges;
  const auto is_pocket = [](const MeshEdge& edge) { return edge.pocket_rest != UINT32_MAX; };
  free_blocks_.fill(kNoFace);
  linked_faces_ = GrowingList<uint32_t>(allocator);
  if (!order_of_.allocate(allocator, mesh.base->face_count()) ||
      !pocket_edges_.allocate(allocator, std::ranges::count_if(edges, is_pocket))) {
    return false;
  }
  for (uint32_t edge = 0; edge < edges.size(); ++edge) {
    if (is_pocket(edges[edge])) pocket_edges_.push(edge);
  }
  return true;
}

void CarvedMesh::clear(uint32_t face) {
  MeshCopy& mesh = *mesh_;
  const uint32_t block = mesh.pieces[face].next;
  mesh.view.for_each_piece(face, [&](uint32_t piece) { mesh.faces[piece].source = kNoFace; });
  mesh.pieces[face].next = kNoFace;
  if (block != kNoFace)
    mesh.pieces[block].next = std::exchange(free_blocks_[order_of_[face]], block);
  std::fill(&mesh.next_part[mesh.faces[face].first_edge],
            mesh.next_part.data() + mesh.faces[face + 1].first_edge, kNoEdge);
}

// Returns its first face, or kNoFace if there is no memory.
uint32_t CarvedMesh::take_block(uint32_t order) {
  MeshCopy& mesh = *mesh_;
  if (const uint32_t block = free_blocks_[order]; block != kNoFace) {
    free_blocks_[order] = mesh.pieces[block].next;
    return block;
  }
  const size_t faces = size_t{1} << order;
  const size_t edges = mesh.edges.size() + kEdgesPerPiece * faces;
  uint32_t block = kNoFace;
  if (edges < kNoEdge && mesh.edges.reserve(edges) && mesh.next_part.reserve(edges) &&
      mesh.reserve_faces(mesh.pieces.size() + faces)) {
    block = mesh.view.face_count();
    mesh.edges.add_copies(kEdgesPerPiece * faces, {{}, kNoVertex, 0, kNoEdge, block, kNoFace});
    mesh.next_part.add_copies(kEdgesPerPiece * faces, kNoEdge);
    mesh.faces.add_copies(faces, {static_cast<uint32_t>(edges), 0, 0, 0, kNoFace});
    mesh.pieces.add_copies(faces, {0, kNoFace, 0});
  }
  mesh.update_view();
  return block;
}

bool CarvedMesh::fill(uint32_t face, const std::optional<Patch>& patch) {
  MeshCopy& mesh = *mesh_;
  const uint32_t source = mesh.base->faces[face].source;
  if (!patch) {
    mesh.faces[face].source = source;
    for (uint32_t edge = mesh.faces[face].first_edge; edge < mesh.faces[face + 1].first_edge;
         ++edge)
      mesh.next_part[edge] = edge;
    return true;
  }
  const auto count = static_cast<uint32_t>(patch->ends.size());
  if (count == 0) return true;
  const auto order = static_cast<uint32_t>(
      std::bit_width(std::max<size_t>(count, patch->sides.size() / kEdgesPerPiece)));
  const uint32_t block = take_block(order);
  if (block == kNoFace) return false;
  order_of_[face] = static_cast<uint8_t>(order);
  mesh.pieces[face].next = block;
  const uint32_t first_edge = mesh.faces[block].first_edge;
  uint32_t side = 0;
  for (uint32_t index = 0; index < 1U << order; ++index) {
    const uint32_t piece = block + index;
    const uint32_t start = side;
    const uint32_t end = index < count ? patch->ends[index] : side;
    mesh.faces[piece] = {first_edge + start, 0, 0, 0, index < count ? source : kNoFace};
    mesh.pieces[piece] = {face, index + 1 < count ? piece + 1 : kNoFace, 0};
    for (; side < end; ++side) {
      const auto [from, twin, base_edge] = patch->sides[side];
      const uint32_t edge = first_edge + side;
      mesh.edges[edge] = {from,      kNoVertex, first_edge + (side + 1 < end ? side + 1 : start),
                          kNoEdge,   piece,     kNoFace,
                          UINT32_MAX};
      if (twin < side) join(edge, first_edge + twin);
      if (base_edge != kNoEdge)
        mesh.next_part[edge] = std::exchange(mesh.next_part[base_edge], edge);
    }
  }
  return true;
}

uint32_t CarvedMesh::pocket_rest(uint32_t base_edge) const {
  const MeshEdge& edge = mesh_->base->edges[base_edge];
  const uint32_t* linked = std::ranges::lower_bound(linked_faces_, edge.beyond);
  const bool holds_link =
      linked != linked_faces_.end() && *linked - edge.beyond <= edge.pocket_rest;
  return holds_link ? UINT32_MAX : edge.pocket_rest;
}

// A dead end is a range of the base's faces, which counts from the face beyond. So that must be
// whole.
void CarvedMesh::join(uint32_t edge, uint32_t twin) {
  GrowingList<MeshEdge>& edges = mesh_->edges;
  const std::span<const MeshEdge> base = mesh_->base->edges;
  for (const auto& [own, other] : {std::pair(edge, twin), std::pair(twin, edge)}) {
    edges[own].twin = other;
    edges[own].beyond = edges[other].face;
    edges[own].pocket_rest = other < base.size() ? pocket_rest(base[other].twin) : UINT32_MAX;
  }
}

void CarvedMesh::stitch(uint32_t face) {
  MeshCopy& mesh = *mesh_;
  const auto make_wall = [&](uint32_t part) {
    mesh.edges[part].twin = kNoEdge;
    mesh.edges[part].beyond = kNoFace;
    mesh.edges[part].pocket_rest = UINT32_MAX;
  };
  for (uint32_t edge = mesh.faces[face].first_edge; edge < mesh.faces[face + 1].first_edge;
       ++edge) {
    const uint32_t twin = mesh.base->edges[edge].twin;
    if (twin == kNoEdge) continue;
    mesh.view.for_each_part(twin, make_wall);
    mesh.view.for_each_part(edge, [&](uint32_t part) {
      make_wall(part);
      const MeshPoint end = mesh.view.end_of(mesh.edges[part]);
      mesh.view.for_each_part(twin, [&](uint32_t other) {
        if (mesh.edges[other].from == end) join(part, other);
      });
    });
  }
}

bool CarvedMesh::set_linked_faces(std::span<const uint32_t> faces) {
  if (std::ranges::equal(faces, linked_faces_)) return true;
  if (!linked_faces_.assign(faces)) return false;
  for (const uint32_t edge : pocket_edges_) {
    mesh_->view.for_each_part(edge, [&](uint32_t part) {
      MeshEdge& own = mesh_->edges[part];
      if (own.twin == mesh_->base->edges[edge].twin) own.pocket_rest = pocket_rest(edge);
    });
  }
  return true;
}

}  // namespace pf::rt
