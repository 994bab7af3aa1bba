#include "runtime/mesh/reach.hpp"

namespace pf::rt {

void MeshReach::start_from(const MeshView& mesh, bool directed, const MeshSpots& starts) {
  while (!queue_.empty()) flooded_[queue_.pop()] = 0;
  spread_ = 0;
  mesh_ = &mesh;
  directed_ = directed;
  starts_ = starts;
  for (const MeshSpot& start : starts) add(start.face);
}

bool MeshReach::reaches(uint32_t face) {
  const auto shares = [&](uint32_t MeshFace::* number) {
    return std::ranges::any_of(starts_, [&](MeshSpot start) {
      return mesh_->faces[start.face].*number == mesh_->faces[face].*number;
    });
  };
  if (!shares(&MeshFace::island)) return false;
  if (mesh_->overlay.closed_faces.empty() && shares(&MeshFace::component)) return true;
  if (mesh_->overlay.empty() && !directed_) return true;
  flood_until(face);
  return flooded_[face] != 0;
}

void MeshReach::add(uint32_t face) {
  if (!mesh_->is_closed(face) && std::exchange(flooded_[face], 1) == 0) queue_.push(face);
}

void MeshReach::flood_until(uint32_t face) {
  const MeshView& mesh = *mesh_;
  for (; spread_ < queue_.size() && (face == kNoFace || flooded_[face] == 0); ++spread_) {
    for (const MeshEdge& edge : mesh.edges_of(queue_[spread_])) {
      if (edge.twin != kNoEdge) add(edge.beyond);
    }
    for (const Vertex end : mesh.link_ends_in(queue_[spread_])) {
      if (mesh.can_jump_from(end)) add(mesh.spot_of(mesh.other_end(end)).face);
    }
  }
}

}  // namespace pf::rt
