#include "runtime/mesh/hpa/mesh_clusters.hpp"

namespace pf::rt {
namespace {

// The tree stops at this size, so that a commit's time does not grow with the mesh.
constexpr size_t kMostFacesOnTop = 4096;

// A plan crosses few of the long cuts, and pulling it tight mends those crossings. So the cuts that
// cost a query most can have the sparsest entrances.
double cut_spacing(double spacing, size_t face_count) {
  const auto doublings = std::bit_width(std::min(face_count, kMostFacesOnTop) / 16);
  return spacing * (1 + static_cast<double>(doublings) / 4);
}

}  // namespace

void MeshClusters::add_clusters(FaceSplitter& splitter, std::span<FaceSplitter::Face> faces,
                                ClusterId parent) {
  if (parent != kNoCluster || faces.size() <= kMostFacesOnTop) {
    top_count_ += parent == kNoCluster ? 1 : 0;
    parent = tree_.add(parent, faces[0].number);
    face_counts_[parent] = static_cast<uint32_t>(faces.size());
  }
  if (faces.size() == 1) {
    leaf_of_[faces[0].number] = parent;
    return;
  }
  const size_t half = splitter.split(faces, cut_spacing(spacing_, faces.size()));
  add_clusters(splitter, faces.first(half), parent);
  add_clusters(splitter, faces.subspan(half), parent);
}

bool MeshClusters::find_shape(const MeshView& base) {
  FaceSplitter splitter;
  if (!splitter.allocate(allocator, base)) return false;
  add_clusters(splitter, splitter.faces(), kNoCluster);
  return true;
}

void MeshClusters::copy_shape(const MeshClusters& like) {
  for (ClusterId id = 0; id < like.tree_.size(); ++id) {
    tree_.add(like.tree_.node(id).parent, like.tree_.node(id).second);
    face_counts_[id] = like.face_counts_[id];
  }
  std::ranges::copy(like.leaf_of_, leaf_of_.begin());
  top_count_ = like.top_count_;
}

bool MeshClusters::create(const PricedMesh& ground, MeshRoom room, const MeshClusters* like) {
  const MeshView& base = ground.mesh->built();
  const uint32_t count = base.face_count();
  spacing_ = ground.spacing;
  ids_ = EntranceIds(base);
  linked_ = GrowingList<uint32_t>(allocator);
  linked_next_ = GrowingList<uint32_t>(allocator);
  found_ = GrowingList<MeshEntrance>(allocator);
  entrances_ = GrowingList<Entrance>(allocator);
  codes_ = GrowingList<CostCode>(allocator);
  if (!tree_.allocate(allocator, count) || !face_counts_.allocate(allocator, 2 * size_t{count}) ||
      !leaf_of_.allocate(allocator, count) || !marked_.allocate(allocator, count) ||
      !is_marked_.allocate(allocator, count, false)) {
    return false;
  }
  if (like != nullptr) {
    copy_shape(*like);
  } else if (!find_shape(base)) {
    return false;
  }
  for (uint32_t face = 0; face < count; ++face) mark(face);
  const bool is_built = repair(ground, room, {});
  settle(is_built);
  return is_built;
}

void MeshClusters::mark(uint32_t whole) {
  if (!std::exchange(is_marked_[whole], true)) marked_.push(whole);
}

double MeshClusters::spacing_between(uint32_t whole, uint32_t beyond) const {
  const ClusterId common = tree_.common_ancestor(leaf_of_[whole], leaf_of_[beyond]);
  return cut_spacing(spacing_, common != kNoCluster ? face_counts_[common] : kMostFacesOnTop);
}

bool MeshClusters::list_entrances(const MeshView& mesh, uint32_t whole) {
  entrances_.clear();
  bool has_room = true;
  ids_.for_each(
      mesh, whole, [&](uint32_t beyond) { return spacing_between(whole, beyond); },
      [&](uint32_t id, uint32_t beyond) {
        has_room = has_room &&
                   entrances_.push({tree_.rank_between(leaf_of_[whole], leaf_of_[beyond]), id});
      });
  std::ranges::sort(entrances_);
  entrances_.truncate(entrances_.size() - std::ranges::unique(entrances_).size());
  if (!has_room || !found_.resize(entrances_.size())) return false;
  for (size_t at = 0; at < entrances_.size(); ++at)
    found_[at] = ids_.find(mesh, whole, entrances_[at].id);
  return true;
}

bool MeshClusters::price_leaf(const PricedMesh& ground, MeshRoom room, uint32_t whole) {
  const MeshView& mesh = *ground.mesh;
  if (!list_entrances(mesh, whole)) return false;
  const size_t count = entrances_.size();
  const bool is_plain = is_plain_leaf(mesh, whole);
  if (!codes_.assign(count * count + 1, 0) ||
      (!is_plain && !search_.reserve(allocator, mesh.built(), room)))
    return false;
  bool is_directed = false;
  EntranceIds::for_each_link_end(
      mesh, whole, [&](Vertex end) { is_directed |= mesh.links[mesh.link_at(end)].two_way == 0; });
  for (size_t from = is_directed ? 0 : 1; from < count; ++from) {
    const MeshEntrance& start = found_[from];
    if (!is_plain) search_.flood(ground, start.inside, kForward);
    for (size_t to = 0; to < (is_directed ? count : from); ++to) {
      const MeshEntrance& end = found_[to];
      const double cost = is_plain
                              ? ground.weight_of(whole) * length(end.inside.at - start.inside.at)
                              : toll_at(mesh, start, kBackward) + search_.cost_to(end.inside) +
                                    toll_at(mesh, end, kForward);
      if (from != to) codes_[from * count + to] = encoded(plan_cost_of_steps(cost + 1));
    }
  }
  return tree_.set_leaf(leaf_of_[whole], entrances_, codes_.data(), is_directed);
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
