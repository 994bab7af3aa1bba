#include "runtime/mesh/world/components.hpp"

namespace pf::rt {

bool Components::allocate(const pf_allocator& allocator, MeshCopy& mesh) {
  mesh_ = &mesh;
  for (GrowingList<uint32_t>* list : {&flood_of_, &queue_, &parents_, &number_of_, &numbers_})
    *list = GrowingList<uint32_t>(allocator);
  for (const MeshFace& face : mesh.faces) next_number_ = std::max(next_number_, face.component + 1);
  follower_.join(mesh.followers, {Follower::reserve_in<Components>}, this);
  return reserve(mesh.room());
}

bool Components::reserve(MeshRoom room) {
  const size_t faces = room.faces;
  return flood_of_.extend(faces, kNone) && queue_.reserve(faces) && parents_.extend(faces, 0) &&
         number_of_.extend(faces, 0) && numbers_.reserve(faces);
}

void Components::add_seed(uint32_t face) {
  if (flood_of_[face] != kNone) return;
  flood_of_[face] = static_cast<uint32_t>(queue_.size());
  queue_.add(face);
}

// Leaves each flood that is still going with its frontier's number, and the others with none.
bool Components::frontier_agrees(size_t first, DisjointSets& floods) {
  numbers_.clear();
  for (size_t at = first; at < queue_.size(); ++at) {
    const uint32_t number = mesh_->faces[queue_[at]].component;
    uint32_t& known = number_of_[floods.find(flood_of_[queue_[at]])];
    if (known != kNone && known != number) return false;
    if (std::exchange(known, number) == kNone) numbers_.add(number);
  }
  std::ranges::sort(numbers_);
  return std::ranges::adjacent_find(numbers_) == numbers_.end();
}

void Components::repair() {
  const MeshView& mesh = mesh_->view;
  // When the numbers run out, every face takes a new one from the start.
  if (next_number_ >= kNone - mesh.face_count()) {
    next_number_ = 0;
    for (uint32_t face = 0; face < mesh.face_count(); ++face) {
      if (!mesh.is_closed(face)) add_seed(face);
    }
  }
  const size_t seeds = queue_.size();
  DisjointSets floods({parents_.data(), seeds});
  size_t next = 0;
  do {
    for (const size_t until = next + std::max(seeds, next / 2);
         next < std::min(until, queue_.size()); ++next) {
      const uint32_t flood = flood_of_[queue_[next]];
      for (const MeshEdge& edge : mesh.edges_of(queue_[next])) {
        if (edge.twin == kNoEdge) continue;
        if (flood_of_[edge.beyond] == kNone) {
          flood_of_[edge.beyond] = flood;
          queue_.add(edge.beyond);
        }
        floods.join(flood, flood_of_[edge.beyond]);
      }
    }
    std::fill_n(number_of_.data(), seeds, kNone);
  } while (!frontier_agrees(next, floods));

  for (const uint32_t face : queue_) {
    uint32_t& number = number_of_[floods.find(std::exchange(flood_of_[face], kNone))];
    if (number == kNone) number = next_number_++;
    mesh_->faces[face].component = number;
  }
  queue_.clear();
}

}  // namespace pf::rt
