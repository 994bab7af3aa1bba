#include "runtime/mesh/world/edited_mesh.hpp"

namespace pf::rt {

bool EditedMesh::create(const pf_allocator& allocator, const BakedMesh& base,
                        const MeshEdits& edits) {
  base_ = &base;
  clusters_.allocator = allocator;
  if (!mesh_.create(allocator, base.merged)) return false;
  links_.bind(allocator, base, edits, mesh_);
  return cutters_.allocate(allocator, base, edits) && carved_.allocate(allocator, mesh_) &&
         numbers_.allocate(allocator, mesh_) && components_.allocate(allocator, mesh_) && update();
}

template <class Visit>
void EditedMesh::for_each_dirty_edge(Visit visit) const {
  for (const uint32_t face : dirty()) carved_.for_each_edge_near(face, visit);
}

// Even when memory runs out, the faces are left joined up, so that they can be carved again.
bool EditedMesh::carve_dirty_faces() {
  for_each_dirty_edge([&](uint32_t edge) { numbers_.release(edge); });
  for (const uint32_t face : dirty()) carved_.clear(face);
  std::optional<Patch> patch;
  bool has_room = std::ranges::all_of(dirty(), [&](uint32_t face) {
    return cutters_.carve(face, patch) && carved_.fill(face, patch);
  });
  for (const uint32_t face : dirty()) carved_.stitch(face);
  for_each_dirty_edge([&](uint32_t edge) {
    has_room = has_room && (mesh_.edges[edge].vertex != kNoVertex || numbers_.assign(edge));
  });
  return has_room;
}

bool EditedMesh::update() {
  links_.clear();
  if (!cutters_.update() || !carve_dirty_faces() || !links_.place(cutters_, carved_)) return false;
  for_each_dirty_edge([&](uint32_t edge) { components_.add_seed(mesh_.edges[edge].face); });
  components_.repair();
  links_.number_islands();
  return true;
}

bool EditedMesh::repair_indexes() {
  MeshClusters* clusters = clusters_.if_built();
  return (clusters == nullptr ||
          clusters->repair({&view(), &base_->areas, clusters->spacing()}, room(), dirty())) &&
         followers().repair();
}

void EditedMesh::settle(bool is_kept) {
  if (MeshClusters* clusters = clusters_.if_built()) clusters->settle(is_kept);
  followers().settle(is_kept);
  cutters_.settle();
}

}  // namespace pf::rt
