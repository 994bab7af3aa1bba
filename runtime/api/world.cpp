#include "runtime/api/world.hpp"

#include "runtime/world/saved_edits.hpp"

namespace pf::rt {
namespace {

pf_status create_grid_world(pf_world& world) {
  Buffer<BaseAgent> agents;
  if (!agents.allocate(world.allocator, world.map->agents.size())) return PF_OUT_OF_MEMORY;
  std::ranges::transform(world.map->agents, agents.begin(), [](const Agent& agent) {
    return BaseAgent{agent.grid.view, agent.hpa, static_cast<int32_t>(agent.size), agent.ground};
  });
  return world.grid.create(world.allocator, {agents.data(), agents.size()});
}

pf_status create_mesh_world(pf_world& world) {
  Buffer<MeshView> agents;
  if (!agents.allocate(world.allocator, world.map->agents.size())) return PF_OUT_OF_MEMORY;
  std::ranges::transform(world.map->agents, agents.begin(),
                         [](const Agent& agent) { return agent.mesh.unmerged; });
  return world.mesh.create(world.allocator, {agents.data(), agents.size()}) ? PF_OK
                                                                            : PF_OUT_OF_MEMORY;
}

bool is_mesh(const pf_world* world) { return world->map->kind == PF_MESH; }

template <class Edit>
pf_status edit_cells(pf_world* world, pf_rectangle cells, Edit edit) {
  if (is_mesh(world) || cells.width <= 0 || cells.height <= 0) return PF_BAD_ARGUMENT;
  const BakedGrid& grid = world->map->agents[0].grid;
  const Cell corner = grid.to_cell(cells.corner);
  if (!grid.view.contains(corner) || std::max(cells.width, cells.height) > kMaxGridSide)
    return PF_OUT_OF_BOUNDS;
  return edit(
      Rectangle{corner.x, corner.y, corner.x + cells.width - 1, corner.y + cells.height - 1});
}

}  // namespace
}  // namespace pf::rt

using namespace pf::rt;

pf_status pf_world_create(const pf_map* map, const pf_allocator* allocator, pf_world** world) {
  return create_object(or_defaults(allocator), world, [&](pf_world& made) {
    made.map = map;
    if (map == nullptr || map->kind == PF_GRAPH) return PF_BAD_ARGUMENT;
    return is_mesh(&made) ? create_mesh_world(made) : create_grid_world(made);
  });
}

void pf_world_destroy(pf_world* world) { destroy_object(world); }

pf_status pf_world_set_cells(pf_world* world, pf_rectangle cells, uint16_t terrain,
                             uint32_t agent) {
  return edit_cells(world, cells,
                    [&](const Rectangle& inner) { return world->grid.set(inner, terrain, agent); });
}

pf_status pf_world_stamp_cells(pf_world* world, pf_rectangle cells, const uint16_t* terrain,
                               uint32_t agent) {
  if (terrain == nullptr) return PF_BAD_ARGUMENT;
  return edit_cells(world, cells, [&](const Rectangle& inner) {
    return world->grid.stamp(inner, terrain, agent);
  });
}

pf_status pf_world_restore_cells(pf_world* world, pf_rectangle cells) {
  return edit_cells(world, cells,
                    [&](const Rectangle& inner) { return world->grid.restore(inner); });
}

pf_status pf_world_set_face(pf_world* world, uint32_t face, int open) {
  return world->mesh.set(PF_EDIT_FACE, face, open != 0);
}

pf_status pf_world_set_link(pf_world* world, uint32_t link, int enabled) {
  return is_mesh(world) ? world->mesh.set(PF_EDIT_LINK, link, enabled != 0)
                        : world->grid.switch_link(link, enabled != 0);
}

pf_status pf_world_commit(pf_world* world) {
  if (!is_mesh(world)) return world->grid.commit();
  world->mesh.commit();
  return PF_OK;
}

pf_status pf_world_list_edits(const pf_world* world, pf_edit* edits, size_t capacity,
                              size_t* count) {
  *count = 0;
  const auto list = [&](const pf_edit& edit) {
    if (*count < capacity) edits[*count] = edit;
    ++*count;
  };
  const BakedGrid& grid = world->map->agents[0].grid;
  world->grid.for_each_net_edit([&](const NetEdit& edit) {
    list({PF_EDIT_CELLS, edit.agent, edit.terrain, {grid.to_source(edit.first), edit.length, 1}});
  });
  world->grid.for_each_switched_link(
      [&](uint32_t link, bool on) { list({PF_EDIT_LINK, link, on ? 1U : 0U}); });
  for (const pf_edit_kind kind : {PF_EDIT_FACE, PF_EDIT_LINK}) {
    world->mesh.for_each_off(kind, [&](uint32_t index) { list({kind, index, 0}); });
  }
  return *count <= capacity ? PF_OK : PF_SHORT_BUFFER;
}

pf_status pf_world_save(const pf_world* world, void* bytes, size_t capacity, size_t* size) {
  const std::span out(static_cast<uint8_t*>(bytes), capacity);
  *size = is_mesh(world) ? save_edits(world->mesh, out) : save_edits(world->grid, out);
  return *size <= capacity ? PF_OK : PF_SHORT_BUFFER;
}

pf_status pf_world_load(pf_world* world, const void* bytes, size_t size) {
  const std::span saved(static_cast<const uint8_t*>(bytes), size);
  return is_mesh(world) ? stage_saved_edits(world->mesh, saved)
                        : stage_saved_edits(world->grid, saved);
}
