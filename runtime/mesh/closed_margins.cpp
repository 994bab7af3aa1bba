// Closing a face makes walls of the edges that led into it. Those are edges of the mesh as it was
// before the agent's radius shrank it, which may have left nothing of the face itself. So each
// margin is found there, as the compiler finds a wall's, and is then carved from the shrunk faces
// that have the same source numbers. An artifact without the unshrunk mesh measures on its own.
#include "runtime/mesh/closed_margins.hpp"

#include <bit>
#include <numeric>

#include "runtime/mesh/cones.hpp"

namespace pf::rt {
namespace {

const MeshView& measured_on(const BakedMesh& mesh) {
  return mesh.unmerged.unshrunk != nullptr ? *mesh.unmerged.unshrunk : mesh.unmerged;
}

bool sort_by_source(const pf_allocator& allocator, const MeshView& mesh, Buffer<uint32_t>& faces) {
  if (!faces.allocate(allocator, mesh.face_count())) return false;
  std::iota(faces.begin(), faces.end(), 0);
  std::ranges::sort(faces, {},
                    [&](uint32_t face) { return uint64_t{mesh.faces[face].source} << 32 | face; });
  return true;
}

std::span<const uint32_t> parts_of(uint32_t source, const MeshView& mesh,
                                   const Buffer<uint32_t>& by_source) {
  const auto parts = std::ranges::equal_range(
      by_source, source, {}, [&](uint32_t face) { return mesh.faces[face].source; });
  return {parts.begin(), parts.end()};
}

}  // namespace

// A vertex is rounded by at most 8 corners, and rounding to the lattice can make a corner where a
// margin crosses an edge. Each corner, with what is removed round it, takes a few pieces.
MeshRoom room_in_worlds(const BakedMesh& mesh) {
  const uint64_t corners = mesh.radius_steps == 0 ? 0
                                                  : uint64_t{8} * measured_on(mesh).vertex_count +
                                                        mesh.unmerged.edges.size() + 1024;
  const auto at_most = [](uint64_t count) {
    return static_cast<uint32_t>(std::min<uint64_t>(count, 1 << 30));
  };
  return {at_most(mesh.unmerged.vertex_count + corners),
          at_most(mesh.unmerged.face_count() + 8 * corners)};
}

bool ClosedMargins::allocate(const pf_allocator& allocator, const BakedMesh& mesh) {
  mesh_ = &mesh;
  if (mesh.radius_steps == 0) return true;
  walls_ = measured_on(mesh);
  covered_ = GrowingList<uint32_t>(allocator);
  carved_ = CarvedMesh(allocator);
  carver_ = Carver(allocator);
  return sort_by_source(allocator, walls_, walls_by_source_) &&
         sort_by_source(allocator, mesh.unmerged, own_by_source_) &&
         margin_faces_.allocate(allocator, walls_.face_count());
}

bool ClosedMargins::carve(const MeshOverlay& overlay, MeshView& view) {
  view = mesh_->unmerged;
  view.overlay = overlay;
  if (mesh_->radius_steps == 0 || overlay.closed_faces.empty()) return true;
  if (!carved_.reset(mesh_->unmerged, overlay)) return false;
  walls_.overlay = overlay;
  for (uint32_t word = 0; word < overlay.closed_faces.size(); ++word) {
    for (uint64_t bits = overlay.closed_faces[word]; bits != 0; bits &= bits - 1) {
      const uint32_t source = word * 64 + static_cast<uint32_t>(std::countr_zero(bits));
      for (const uint32_t face : parts_of(source, walls_, walls_by_source_)) {
        if (!carve_round(face)) return false;
      }
    }
  }
  if (!carved_.finish()) return false;
  view = carved_.view();
  const MeshRoom room = room_in_worlds(*mesh_);
  return view.vertex_count <= room.vertices && view.face_count() <= room.faces;
}

bool ClosedMargins::carve_round(uint32_t closed_face) {
  for (const MeshEdge& edge : walls_.edges_of(closed_face)) {
    if (edge.twin == kNoEdge || walls_.is_closed(edge.beyond)) continue;
    if (!carve_beside(edge.twin)) return false;
    // A corner is rounded by the wall that leads to it. If that is an old wall, it was rounded for
    // a wider turn, in other steps, and may stand a little short of this wall's margin.
    const uint32_t before = walls_.previous(last_edge_around(walls_, edge.twin, true));
    if (walls_.edges[before].twin == kNoEdge && is_reflex(walls_, edge.twin) &&
        !carve_beside(before)) {
      return false;
    }
  }
  return true;
}

bool ClosedMargins::carve_beside(uint32_t wall) {
  covered_.clear();
  for (const uint32_t face : margin_faces_.find(walls_, wall, mesh_->radius_steps)) {
    for (const uint32_t part :
         parts_of(walls_.faces[face].source, mesh_->unmerged, own_by_source_)) {
      if (!covered_.push(part)) return false;
    }
  }
  std::ranges::sort(covered_);
  covered_.truncate(
      static_cast<size_t>(std::unique(covered_.begin(), covered_.end()) - covered_.begin()));

  Margin margin(walls_, wall, mesh_->radius_steps);
  const std::span<MeshPoint> outline = margin.outline();
  // The shrunk faces follow the wall only to within rounding, so the cut starts a little behind it.
  const MeshPoint back = rounded(to_the_left(outline[0] - outline[1]) * (4 * Carver::kSlackSteps));
  outline[0] = outline[0] + back;
  outline[1] = outline[1] + back;
  return carver_.carve(carved_, outline, {covered_.data(), covered_.size()});
}

}  // namespace pf::rt
