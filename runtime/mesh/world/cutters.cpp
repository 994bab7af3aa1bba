#include "runtime/mesh/world/cutters.hpp"

#include <numeric>

namespace pf::rt {

bool Cutters::allocate(const pf_allocator& allocator, const BakedMesh& mesh,
                       const MeshEdits& edits) {
  mesh_ = &mesh;
  edits_ = &edits;
  walls_ = mesh.unmerged.unshrunk != nullptr ? mesh.unmerged.unshrunk : &mesh.unmerged;
  uses_ = GrowingList<Use>(allocator);
  first_of_cutter_ = GrowingList<uint32_t>(allocator);
  core_ = GrowingList<RealPoint>(allocator);
  own_ = Outlines(allocator);
  others_ = Outlines(allocator);
  splitter_ = EdgeSplitter(allocator);
  carver_ = Carver(allocator);
  if (!by_source_.allocate(allocator, walls_->face_count())) return false;
  std::iota(by_source_.begin(), by_source_.end(), 0);
  std::ranges::sort(by_source_, {}, [&](uint32_t face) { return walls_->faces[face].source; });
  const uint32_t faces = mesh.merged.face_count();
  // Undoing a commit looks at faces that were never carved, and must not need memory for that.
  size_t most_edges = 0;
  for (uint32_t face = 0; face < faces; ++face)
    most_edges = std::max(most_edges, mesh.merged.edges_of(face).size());
  return carver_.reserve_border(most_edges) &&
         first_of_cutter_.assign(walls_->face_count(), kNone) &&
         first_on_face_.allocate(allocator, faces, kNone) && dirty_.allocate(allocator, faces) &&
         is_dirty_.allocate(allocator, faces, false) &&
         covered_.allocate(allocator, mesh.merged, mesh.radius_steps);
}

bool Cutters::add_outline(Key key, double radius, Outlines& outlines) {
  const MeshView& ground = mesh_->merged;
  if (key >= walls_->face_count()) {
    const Footprint footprint(edits_->obstacles.committed()[key - walls_->face_count()],
                              ground.lattice);
    return outlines.add(footprint.core(),
                        footprint.radius + std::max(radius, footprint.least_margin), ground.extent);
  }
  core_.clear();
  for (const MeshEdge& edge : walls_->edges_of(key)) {
    if (!core_.push(real(edge.from))) return false;
  }
  return outlines.add(core_, radius, ground.extent);
}

void Cutters::mark_dirty(uint32_t face) {
  if (!std::exchange(is_dirty_[face], true)) dirty_.push(face);
}

void Cutters::settle() {
  while (!dirty_.empty()) is_dirty_[dirty_.pop()] = false;
}

bool Cutters::add_use(Key key, uint32_t face, const Bounds& bounds, bool is_beside) {
  if (free_use_ == kNone) {
    if (!uses_.push({.next_of_cutter = kNone})) return false;
    free_use_ = static_cast<uint32_t>(uses_.size()) - 1;
  }
  const uint32_t use = std::exchange(free_use_, uses_[free_use_].next_of_cutter);
  uses_[use] = {key,
                face,
                bounds,
                is_beside ? kNone : std::exchange(first_on_face_[face], use),
                std::exchange(first_of_cutter_[key], use),
                is_beside};
  ++use_count_;
  mark_dirty(face);
  return true;
}

void Cutters::remove(Key key) {
  while (first_of_cutter_[key] != kNone) {
    const uint32_t use = first_of_cutter_[key];
    Use& own = uses_[use];
    if (!own.is_beside) {
      uint32_t* link = &first_on_face_[own.face];
      while (*link != use) link = &uses_[*link].next_on_face;
      *link = own.next_on_face;
    }
    first_of_cutter_[key] = std::exchange(own.next_of_cutter, std::exchange(free_use_, use));
    --use_count_;
    mark_dirty(own.face);
  }
}

bool Cutters::add(Key key) {
  own_.clear();
  if (!add_outline(key, mesh_->radius_steps, own_)) return false;
  if (own_.size() == 0) return true;
  const Outline outline = own_[0];
  if (key < walls_->face_count()) {
    if (!covered_.find_round(outline, *walls_, key)) return false;
  } else {
    const Obstacle& obstacle = edits_->obstacles.committed()[key - walls_->face_count()];
    if (!covered_.find_under(outline, obstacle.base.height, obstacle.height)) return false;
  }
  const MeshView& ground = mesh_->merged;
  for (const uint32_t face : covered_.faces()) {
    if (!add_use(key, face, outline.bounds, false)) return false;
  }
  for (const uint32_t face : covered_.faces()) {
    for (const MeshEdge& edge : ground.edges_of(face)) {
      if (edge.twin == kNoEdge) continue;
      const uint32_t latest = first_on_face_[edge.beyond];
      if ((latest == kNone || uses_[latest].key != key) &&
          outline.touches(edge.from, ground.end_of(edge), kSlackSteps) &&
          !add_use(key, edge.beyond, outline.bounds, true)) {
        return false;
      }
    }
  }
  return true;
}

// Everything is removed before anything is added, so that undoing a commit needs no new memory.
bool Cutters::update() {
  const std::span<const Obstacle> obstacles = edits_->obstacles.committed();
  const bool has_room = first_of_cutter_.extend(walls_->face_count() + obstacles.size(), kNone);
  const auto for_each_touched = [&](auto visit) {
    for (const uint32_t source : edits_->closed.touched()) {
      for (const uint32_t face : std::ranges::equal_range(
               by_source_, source, {}, [&](uint32_t part) { return walls_->faces[part].source; })) {
        visit(face, edits_->closed.committed()[source]);
      }
    }
    for (const uint32_t id : edits_->obstacles.touched())
      visit(walls_->face_count() + id, obstacles[id].exists);
  };
  for_each_touched([&](Key key, bool) {
    if (key < first_of_cutter_.size()) remove(key);
  });
  bool added = true;
  for_each_touched([&](Key key, bool exists) {
    added = added && (!exists || ((has_room || key < first_of_cutter_.size()) && add(key)));
  });
  return added;
}

bool Cutters::split_edge(uint32_t edge) {
  const MeshView& ground = mesh_->merged;
  const MeshEdge& own = ground.edges[edge];
  const Bounds bounds = Bounds::of(own.from, ground.end_of(own)).grown(kSlackSteps);
  const auto is_beside = [&](Key key) {
    uint32_t use = first_of_cutter_[key];
    while (use != kNone && uses_[use].face != own.face) use = uses_[use].next_of_cutter;
    return use != kNone && uses_[use].is_beside;
  };
  others_.clear();
  for (uint32_t use = own.twin != kNoEdge ? first_on_face_[own.beyond] : kNone; use != kNone;
       use = uses_[use].next_on_face) {
    const Key key = uses_[use].key;
    if (uses_[use].bounds.meets(bounds) && is_beside(key) &&
        !add_outline(key, mesh_->radius_steps, others_)) {
      return false;
    }
  }
  splitter_.begin(ground, edge);
  for (const Outlines* outlines : {&own_, &others_}) {
    for (size_t index = 0; index < outlines->size(); ++index) {
      if (!splitter_.add((*outlines)[index])) return false;
    }
  }
  return splitter_.finish();
}

bool Cutters::carve(uint32_t face, std::optional<Patch>& patch) {
  const MeshView& ground = mesh_->merged;
  patch.reset();
  own_.clear();
  for (uint32_t use = first_on_face_[face]; use != kNone; use = uses_[use].next_on_face) {
    if (!add_outline(uses_[use].key, mesh_->radius_steps, own_)) return false;
  }
  own_.sort();
  carver_.begin();
  bool is_doubtful = false;
  for (uint32_t edge = ground.faces[face].first_edge; edge < ground.faces[face + 1].first_edge;
       ++edge) {
    if (!split_edge(edge) || !carver_.add_edge(edge, ground.edges[edge].from, splitter_.splits()))
      return false;
    is_doubtful |= splitter_.missed_one();
  }
  if (own_.size() == 0 && carver_.border_size() == ground.edges_of(face).size()) return true;
  if (!carver_.carve(ground, face, own_, is_doubtful)) return false;
  patch = carver_.patch();
  return true;
}

bool Cutters::blocks(uint32_t face, MeshPoint from, MeshPoint to, bool& has_room) {
  for (uint32_t use = first_on_face_[face]; use != kNone; use = uses_[use].next_on_face) {
    own_.clear();
    has_room = has_room && add_outline(uses_[use].key, 0, own_);
    if (!has_room || (own_.size() != 0 && own_[0].touches(from, to, -kSlackSteps))) return true;
  }
  return false;
}

}  // namespace pf::rt
