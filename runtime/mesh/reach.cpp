#include "runtime/mesh/reach.hpp"

namespace pf::rt {

Reach reach_between(const MeshView& mesh, bool directed, uint32_t from, uint32_t to) {
  const MeshFace& start = mesh.faces[from];
  const MeshFace& goal = mesh.faces[to];
  const bool excludes = !mesh.overlay.closed_faces.empty();
  if (start.component == goal.component) return reach_between(true, excludes);
  if (mesh.overlay.pieces.empty())
    return reach_between(start.island == goal.island, directed || excludes);
  const MeshIsland* first = mesh.overlay.island_of(start.component);
  const MeshIsland* last = mesh.overlay.island_of(goal.component);
  if (first == nullptr || last == nullptr) return Reach::kNo;
  return reach_between(first->either_way == last->either_way,
                       first->both_ways != last->both_ways || excludes);
}

void MeshReach::start_from(const MeshView& mesh, bool directed, const MeshSpots& starts) {
  while (!queue_.empty()) flooded_[queue_.pop()] = 0;
  spread_ = 0;
  mesh_ = &mesh;
  directed_ = directed;
  starts_ = starts;
  for (const MeshSpot& start : starts) add(start.face);
}

bool MeshReach::reaches(uint32_t face) {
  bool is_possible = false;
  for (const MeshSpot& start : starts_) {
    const Reach reach = reach_between(*mesh_, directed_, start.face, face);
    if (reach == Reach::kYes) return true;
    is_possible |= reach == Reach::kMaybe;
  }
  if (!is_possible) return false;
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
