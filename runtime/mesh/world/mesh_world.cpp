#include "runtime/mesh/world/mesh_world.hpp"

#include "runtime/mesh/link_ends.hpp"

namespace pf::rt {
namespace {

// Takes the lowest free number, so that a loaded game goes on to give the ids that it would have.
template <class T>
pf_status stage_new(Staged<T>& table, bool T::* is_taken, const T& value, uint32_t& first_free,
                    uint32_t& id) {
  while (first_free < table.size() && table.staged(first_free).*is_taken) ++first_free;
  if (first_free >= PF_MAX_MESH_IDS || !table.reserve(size_t{first_free} + 1))
    return PF_OUT_OF_MEMORY;
  table.stage(id = first_free, value);
  return PF_OK;
}

}  // namespace

pf_status MeshWorld::create(const pf_allocator& allocator,
                            std::span<const std::reference_wrapper<const BakedMesh>> agents) {
  first_face_ = 1;
  for (const BakedMesh& base : agents) {
    // An artifact that does not say how its source counts is judged by the faces that it has.
    if (base.source_end != 0) first_face_ = base.first_source;
    face_end_ = std::max(face_end_, base.source_end);
    for (const MeshFace& face : base.unmerged.faces.first(base.unmerged.face_count())) {
      first_face_ = std::min(first_face_, face.source);
      face_end_ = std::max(face_end_, face.source + 1);
    }
    for (const MeshLinkRecord& link : base.merged.links)
      baked_link_end_ = std::max(baked_link_end_, link.id + 1);
  }
  first_free_link_ = baked_link_end_;
  edits_.for_each_table([&]<class Table>(Table& table) { table = Table(allocator); });
  // Closing a face or switching a link then needs no memory, but a damaged number takes none.
  const size_t most = 4 * agents.size() * agents[0].get().unmerged.faces.size() + 65536;
  if (!edits_.closed.reserve(std::min<size_t>(face_end_, most)) ||
      !edits_.links.reserve(std::min<size_t>(baked_link_end_, most)) ||
      !agents_.allocate(allocator, agents.size())) {
    return PF_OUT_OF_MEMORY;
  }
  for (size_t index = 0; index < agents.size(); ++index) {
    if (!agents_[index].create(allocator, agents[index], edits_)) return PF_OUT_OF_MEMORY;
  }
  return PF_OK;
}

pf_status MeshWorld::set_face(uint32_t face, bool open) {
  if (face < first_face_ || face >= face_end_) return PF_BAD_ARGUMENT;
  if (!edits_.closed.reserve(size_t{face} + 1)) return PF_OUT_OF_MEMORY;
  if (edits_.closed.staged(face) == open) edits_.closed.stage(face, !open);
  return PF_OK;
}

bool MeshWorld::has_link(uint32_t id) const {
  return id < baked_link_end_ || (id < edits_.links.size() && edits_.links.staged(id).is_added);
}

pf_status MeshWorld::switch_link(uint32_t id, bool on) {
  if (!has_link(id)) return PF_BAD_ARGUMENT;
  if (!edits_.links.reserve(size_t{id} + 1)) return PF_OUT_OF_MEMORY;
  LinkState link = edits_.links.staged(id);
  if (std::exchange(link.is_off, !on) == on) edits_.links.stage(id, link);
  return PF_OK;
}

pf_status MeshWorld::check(const pf_mesh_link& link) const {
  const auto is_finite = [](pf_position at) { return std::isfinite(at.x + at.y + at.height); };
  const auto has_ground = [&](pf_position at) {
    return std::ranges::any_of(agents_, [&](const EditedMesh& agent) {
      return place_link_end(agent.base(), at).has_value();
    });
  };
  const auto can_pay = [&](const EditedMesh& agent) {
    return link_cost(agent.base().merged.lattice, link.cost).has_value();
  };
  if (!is_finite(link.from) || !is_finite(link.to) || !std::ranges::all_of(agents_, can_pay))
    return PF_BAD_ARGUMENT;
  if (!has_ground(link.from)) return PF_START_BLOCKED;
  return has_ground(link.to) ? PF_OK : PF_GOAL_BLOCKED;
}

pf_status MeshWorld::add_link(const pf_mesh_link& link, uint32_t& id) {
  if (const pf_status status = check(link); status != PF_OK) return status;
  return stage_new(edits_.links, &LinkState::is_added, {false, true, link}, first_free_link_, id);
}

pf_status MeshWorld::remove_link(uint32_t id) {
  if (id < baked_link_end_ || !has_link(id)) return PF_BAD_ARGUMENT;
  edits_.links.stage(id, {});
  first_free_link_ = std::min(first_free_link_, id);
  return PF_OK;
}

bool MeshWorld::has_obstacle(uint32_t id) const {
  return id < edits_.obstacles.size() && edits_.obstacles.staged(id).exists;
}

pf_status MeshWorld::add_obstacle(const pf_obstacle& obstacle, uint32_t& id) {
  const std::optional<Obstacle> checked = Obstacle::from(obstacle);
  if (!checked) return PF_BAD_ARGUMENT;
  return stage_new(edits_.obstacles, &Obstacle::exists, *checked, first_free_obstacle_, id);
}

pf_status MeshWorld::move_obstacle(uint32_t id, pf_position base, pf_offset heading) {
  if (!has_obstacle(id)) return PF_BAD_ARGUMENT;
  pf_obstacle moved = edits_.obstacles.staged(id).described();
  moved.base = base;
  moved.heading = heading;
  const std::optional<Obstacle> checked = Obstacle::from(moved);
  if (checked) edits_.obstacles.stage(id, *checked);
  return checked ? PF_OK : PF_BAD_ARGUMENT;
}

pf_status MeshWorld::remove_obstacle(uint32_t id) {
  if (!has_obstacle(id)) return PF_BAD_ARGUMENT;
  edits_.obstacles.stage(id, {});
  first_free_obstacle_ = std::min(first_free_obstacle_, id);
  return PF_OK;
}

void MeshWorld::restore_all() {
  for (uint32_t face = 0; face < edits_.closed.size(); ++face) set_face(face, true);
  for (uint32_t id = 0; id < edits_.obstacles.size(); ++id) remove_obstacle(id);
  for (uint32_t id = 0; id < edits_.links.size(); ++id) {
    if (remove_link(id) != PF_OK) switch_link(id, true);
  }
}

pf_status MeshWorld::follow(const MeshWorld& source) {
  const MeshEdits& theirs = source.edits_;
  if (!edits_.closed.reserve(theirs.closed.committed().size()) ||
      !edits_.links.reserve(theirs.links.committed().size()) ||
      !edits_.obstacles.reserve(theirs.obstacles.committed().size())) {
    return PF_OUT_OF_MEMORY;
  }
  edits_.closed.follow(theirs.closed);
  edits_.links.follow(theirs.links);
  edits_.obstacles.follow(theirs.obstacles);
  first_free_link_ = baked_link_end_;
  first_free_obstacle_ = 0;
  return PF_OK;
}

bool MeshWorld::update_agents() {
  edits_.for_each_table([](auto& table) { table.exchange(); });
  return std::ranges::all_of(agents_, &EditedMesh::update);
}

pf_status MeshWorld::commit() {
  bool is_idle = true;
  bool has_room = true;
  edits_.for_each_table([&](auto& table) {
    is_idle = is_idle && table.touched().empty();
    has_room = has_room && table.prepare();
  });
  if (is_idle || !has_room) return has_room ? PF_OK : PF_OUT_OF_MEMORY;
  ++attempt_count_;
  const bool is_kept = update_agents() && std::ranges::all_of(agents_, &EditedMesh::repair_indexes);
  if (is_kept) {
    ++commit_count_;
    edits_.for_each_table([](auto& table) { table.settle(); });
  } else {
    [[maybe_unused]] const bool is_undone = update_agents();
    assert(is_undone);
  }
  for (EditedMesh& agent : agents_) agent.settle(is_kept);
  return is_kept ? PF_OK : PF_OUT_OF_MEMORY;
}

}  // namespace pf::rt
