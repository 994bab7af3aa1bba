#include "runtime/mesh/hpa/mesh_clusters.hpp"

#include <tuple>

namespace pf::rt {

// The tree stops at this size, so that a commit's time does not grow with the mesh.
void MeshClusters::add_clusters(std::span<Centre> faces, ClusterId parent) {
  constexpr size_t kMostFacesOnTop = 2048;
  if (parent != kNoCluster || faces.size() <= kMostFacesOnTop) {
    top_count_ += parent == kNoCluster ? 1 : 0;
    parent = tree_.add(parent, faces[0].face);
  }
  if (faces.size() == 1) {
    leaf_of_[faces[0].face] = parent;
    return;
  }
  const auto spread = [&](double RealPoint::* axis) {
    const auto [least, most] =
        std::ranges::minmax(faces, {}, [&](Centre own) { return own.at.*axis; });
    return most.at.*axis - least.at.*axis;
  };
  const auto axis = spread(&RealPoint::x) >= spread(&RealPoint::y) ? &RealPoint::x : &RealPoint::y;
  const size_t half = faces.size() / 2;
  std::ranges::nth_element(faces, faces.begin() + static_cast<ptrdiff_t>(half), {},
                           [&](Centre own) { return std::pair(own.at.*axis, own.face); });
  add_clusters(faces.first(half), parent);
  add_clusters(faces.subspan(half), parent);
}

bool MeshClusters::create(const PricedMesh& ground, MeshRoom room) {
  const MeshView& base = ground.mesh->built();
  const uint32_t count = base.face_count();
  spacing_ = ground.spacing;
  ids_ = EntranceIds(base);
  linked_ = GrowingList<uint32_t>(allocator);
  linked_next_ = GrowingList<uint32_t>(allocator);
  listed_ = GrowingList<Listed>(allocator);
  entrances_ = GrowingList<Entrance>(allocator);
  codes_ = GrowingList<CostCode>(allocator);
  Buffer<Centre> centres;
  // It is always directed, since a one-way link may be added at any time.
  if (!tree_.allocate(allocator, count, true) || !centres.allocate(allocator, count) ||
      !leaf_of_.allocate(allocator, count) || !marked_.allocate(allocator, count) ||
      !is_marked_.allocate(allocator, count, false)) {
    return false;
  }
  for (uint32_t face = 0; face < count; ++face) {
    centres[face] = {centre_of(base, face), face};
    mark(face);
  }
  add_clusters(centres, kNoCluster);
  const bool is_built = repair(ground, room, {});
  settle(is_built);
  return is_built;
}

void MeshClusters::mark(uint32_t whole) {
  if (!std::exchange(is_marked_[whole], true)) marked_.push(whole);
}

bool MeshClusters::price_leaf(const PricedMesh& ground, MeshRoom room, uint32_t whole) {
  const MeshView& mesh = *ground.mesh;
  listed_.clear();
  bool has_room = true;
  ids_.for_each(ground, whole, [&](const MeshEntrance& own) {
    has_room = has_room && listed_.push({listed(whole, own), own});
  });
  std::ranges::sort(listed_, {}, [](const Listed& one) {
    return std::tuple(one.entrance, one.own.inside.at.x, one.own.inside.at.y);
  });
  listed_.truncate(listed_.size() - std::ranges::unique(listed_, {}, &Listed::entrance).size());
  const size_t count = listed_.size();
  const bool is_plain = is_plain_leaf(mesh, whole);
  if (!has_room || !entrances_.resize(count) || !codes_.resize(count * count + 1) ||
      (!is_plain && !search_.reserve(allocator, mesh.built(), room))) {
    return false;
  }
  for (size_t from = 0; from < count; ++from) {
    const MeshEntrance& start = listed_[from].own;
    entrances_[from] = listed_[from].entrance;
    if (!is_plain) {
      search_.begin(ground, {.start = start.inside, .within = whole});
      search_.advance(UINT64_MAX);
    }
    for (size_t to = 0; to < count; ++to) {
      const MeshEntrance& end = listed_[to].own;
      const double cost =
          is_plain ? ground.weight_of(whole) * length(end.inside.at - start.inside.at)
                   : toll_at(mesh, start, kBackward) + cost_through(mesh, search_, end, kForward);
      codes_[from * count + to] = from == to ? 0 : encoded(plan_cost_of_steps(cost + 1));
    }
  }
  return tree_.set_leaf(leaf_of_[whole], entrances_, codes_.data());
}

bool MeshClusters::price_marked(const PricedMesh& ground, MeshRoom room) {
  if (!std::ranges::all_of(marked_,
                           [&](uint32_t whole) { return price_leaf(ground, room, whole); }) ||
      !tree_.repair()) {
    return false;
  }
  for (const uint32_t whole : marked_) {
    for (ClusterId id = leaf_of_[whole]; id != kNoCluster; id = tree_.node(id).parent) {
      const ClusterShape& shape = *tree_.node(id).block;
      const size_t needed = size_t{shape.count} + shape.cut;
      if (needed > most_entrances_) most_entrances_ = needed + needed / 4;
    }
  }
  return true;
}

bool MeshClusters::repair(const PricedMesh& ground, MeshRoom room,
                          std::span<const uint32_t> faces) {
  const MeshView& mesh = *ground.mesh;
  for (const uint32_t whole : faces) {
    mark(whole);
    for (const MeshEdge& edge : mesh.built().edges_of(whole)) {
      if (edge.twin != kNoEdge) mark(edge.beyond);
    }
  }
  is_repaired_ = linked_next_.resize(2 * mesh.links.size());
  if (!is_repaired_) return false;
  for (size_t end = 0; end < linked_next_.size(); ++end)
    mark(linked_next_[end] = mesh.whole_face(mesh.links[end / 2].face[end % 2]));
  for (const uint32_t whole : linked_) mark(whole);
  return price_marked(ground, room);
}

void MeshClusters::settle(bool is_kept) {
  while (!marked_.empty()) is_marked_[marked_.pop()] = false;
  if (std::exchange(is_repaired_, false) && is_kept) std::swap(linked_, linked_next_);
  if (is_kept) {
    tree_.keep();
  } else {
    tree_.undo();
  }
}

}  // namespace pf::rt
