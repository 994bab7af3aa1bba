#include "runtime/api/handles.hpp"

namespace pf::rt {
namespace {

/// Creates a world from `base_of(agent)` for each agent.
template <class World, class Agent, class BaseOf, class... Options>
pf_status create_world(pf_world& world, std::span<const Agent> agents, BaseOf base_of,
                       Options... options) {
  Buffer<decltype(base_of(agents[0]))> bases;
  if (!bases.allocate(world.allocator, agents.size())) return PF_OUT_OF_MEMORY;
  std::ranges::transform(agents, bases.begin(), base_of);
  return world.edits.emplace<World>().create(world.allocator, bases, options...);
}

const BakedGrid& grid_of(const pf_world& world) {
  return world.map->agents_of<GridAgent>()[0].grid;
}

/// Returns `call(grid, cells)`, with the cells counted from the top left of the map.
template <class World, class Call>
pf_status with_cells(World* world, pf_rectangle cells, Call call) {
  auto* edits = std::get_if<GridWorld>(&world->edits);
  Rectangle inner{};
  const pf_status status =
      edits != nullptr ? grid_of(*world).to_cells(cells, inner) : PF_BAD_ARGUMENT;
  return status == PF_OK ? call(*edits, inner) : status;
}

/// Returns `edit(mesh)` if the world is of a mesh.
template <class World, class Edit>
pf_status edit_mesh(World* world, Edit edit) {
  auto* mesh = std::get_if<MeshWorld>(&world->edits);
  return mesh != nullptr ? edit(*mesh) : PF_BAD_ARGUMENT;
}

}  // namespace
}  // namespace pf::rt

using namespace pf::rt;

pf_status pf_world_create(const pf_map* map, const pf_allocator* allocator, pf_world** world) {
  const pf_world_options options{or_defaults(allocator)};
  return pf_world_create_with(map, &options, world);
}

pf_status pf_world_create_with(const pf_map* map, const pf_world_options* options,
                               pf_world** world) {
  const pf_world_options chosen = or_defaults(options);
  return create_object(chosen.allocator, world, [&](pf_world& made) {
    made.map = map;
    made.link_capacity = chosen.link_capacity;
    if (map == nullptr) return PF_BAD_ARGUMENT;
    if (const auto agents = map->agents_of<MeshAgent>(); !agents.empty()) {
      return create_world<MeshWorld>(made, agents,
                                     [](const MeshAgent& agent) { return std::cref(agent.mesh); });
    }
    // A graph has no grid agents, which the world refuses.
    return create_world<GridWorld>(
        made, map->agents_of<GridAgent>(),
        [&](const GridAgent& agent) {
          // A grid that was made with HPA* gets it now. Any other gets it when a query asks.
          return BaseAgent{agent.grid.view, agent.clusters.options,
                           agent.has_hpa && !map->container, static_cast<int32_t>(agent.size),
                           agent.ground};
        },
        chosen.link_capacity);
  });
}

void pf_world_destroy(pf_world* world) { destroy_object(world); }

pf_status pf_world_set_cells(pf_world* world, pf_rectangle cells, uint16_t terrain,
                             uint32_t agent) {
  return with_cells(world, cells, [&](GridWorld& grid, const Rectangle& inner) {
    return grid.set(inner, terrain, agent);
  });
}

pf_status pf_world_stamp_cells(pf_world* world, pf_rectangle cells, const uint16_t* terrain,
                               uint32_t agent) {
  if (terrain == nullptr) return PF_BAD_ARGUMENT;
  return with_cells(world, cells, [&](GridWorld& grid, const Rectangle& inner) {
    return grid.stamp(inner, terrain, agent);
  });
}

pf_status pf_world_restore_cells(pf_world* world, pf_rectangle cells) {
  return pf_world_restore_agent_cells(world, cells, PF_EVERY_AGENT);
}

pf_status pf_world_restore_agent_cells(pf_world* world, pf_rectangle cells, uint32_t agent) {
  return with_cells(world, cells, [&](GridWorld& grid, const Rectangle& inner) {
    return grid.restore(inner, agent);
  });
}

pf_status pf_world_set_edge(pf_world* world, pf_cell from, pf_cell to, pf_edge edge,
                            uint32_t agent) {
  auto* grid = std::get_if<GridWorld>(&world->edits);
  if (grid == nullptr) return PF_BAD_ARGUMENT;
  return grid->set_edge(grid_of(*world).to_cell(from), grid_of(*world).to_cell(to), edge, agent);
}

pf_status pf_world_set_face(pf_world* world, uint32_t face, int open) {
  return edit_mesh(world, [&](MeshWorld& mesh) { return mesh.set_face(face, open != 0); });
}

pf_status pf_world_add_obstacle(pf_world* world, const pf_obstacle* obstacle, uint32_t* id) {
  return edit_mesh(world, [&](MeshWorld& mesh) { return mesh.add_obstacle(*obstacle, *id); });
}

pf_status pf_world_move_obstacle(pf_world* world, uint32_t id, pf_position base,
                                 pf_offset heading) {
  return edit_mesh(world, [&](MeshWorld& mesh) { return mesh.move_obstacle(id, base, heading); });
}

pf_status pf_world_remove_obstacle(pf_world* world, uint32_t id) {
  return edit_mesh(world, [&](MeshWorld& mesh) { return mesh.remove_obstacle(id); });
}

pf_status pf_world_get_obstacle(const pf_world* world, uint32_t id, pf_obstacle* obstacle) {
  return edit_mesh(world, [&](const MeshWorld& mesh) {
    const std::span<const Obstacle> obstacles = mesh.edits().obstacles.committed();
    if (id >= obstacles.size() || !obstacles[id].exists) return PF_BAD_ARGUMENT;
    *obstacle = obstacles[id].described();
    return PF_OK;
  });
}

pf_status pf_world_add_mesh_link(pf_world* world, const pf_mesh_link* link, uint32_t* id) {
  return edit_mesh(world, [&](MeshWorld& mesh) { return mesh.add_link(*link, *id); });
}

pf_status pf_world_remove_mesh_link(pf_world* world, uint32_t id) {
  return edit_mesh(world, [&](MeshWorld& mesh) { return mesh.remove_link(id); });
}

pf_status pf_world_get_mesh_link(const pf_world* world, uint32_t id, pf_mesh_link* link) {
  return edit_mesh(world, [&](const MeshWorld& mesh) {
    const std::span<const LinkState> links = mesh.edits().links.committed();
    if (id >= links.size() || !links[id].is_added) return PF_BAD_ARGUMENT;
    *link = links[id].added;
    return PF_OK;
  });
}

pf_status pf_world_set_link(pf_world* world, uint32_t link, int enabled) {
  return std::visit([&](auto& edits) { return edits.switch_link(link, enabled != 0); },
                    world->edits);
}

pf_status pf_world_add_grid_link(pf_world* world, const pf_grid_link* link, uint32_t* id) {
  auto* grid = std::get_if<GridWorld>(&world->edits);
  if (grid == nullptr) return PF_BAD_ARGUMENT;
  const BakedGrid& baked = grid_of(*world);
  return grid->add_link(
      {baked.to_cell(link->from), baked.to_cell(link->to), link->cost, link->one_way}, *id);
}

pf_status pf_world_remove_grid_link(pf_world* world, uint32_t id) {
  auto* grid = std::get_if<GridWorld>(&world->edits);
  return grid != nullptr ? grid->remove_link(id) : PF_BAD_ARGUMENT;
}

pf_status pf_world_get_grid_link(const pf_world* world, uint32_t id, pf_grid_link* link) {
  const auto* grid = std::get_if<GridWorld>(&world->edits);
  if (grid == nullptr || id < grid->links().first_added() || !grid->links().committed(id).exists)
    return PF_BAD_ARGUMENT;
  *link = grid->links().committed(id).added;
  for (pf_cell* end : {&link->from, &link->to}) *end = grid_of(*world).to_source(*end);
  return PF_OK;
}

pf_status pf_world_commit(pf_world* world) {
  return std::visit([](auto& edits) { return edits.commit(); }, world->edits);
}

pf_status pf_world_get_cells(const pf_world* world, pf_rectangle cells, uint16_t* terrain,
                             uint32_t agent) {
  if (terrain == nullptr) return PF_BAD_ARGUMENT;
  return with_cells(world, cells, [&](const GridWorld& grid, const Rectangle& inner) {
    return grid.read(inner, terrain, agent);
  });
}

uint64_t pf_world_commit_count(const pf_world* world) {
  return std::visit([](const auto& edits) { return edits.commit_count(); }, world->edits);
}

pf_status pf_world_list_changes(const pf_world* world, uint32_t agent, uint64_t since,
                                pf_rectangle* changes, size_t capacity, size_t* count) {
  *count = 0;
  const auto* grid = std::get_if<GridWorld>(&world->edits);
  if (grid == nullptr || agent >= grid->agents().size() || since > grid->commit_count())
    return PF_BAD_ARGUMENT;
  const BakedGrid& baked = grid_of(*world);
  const auto list = [&](const Rectangle& cells) {
    if (*count < capacity)
      changes[*count] = {baked.to_source({cells.left, cells.top}), cells.width(), cells.height()};
    ++*count;
  };
  if (!grid->agent(agent).for_each_change_since(since, list))
    list(Rectangle::of_size(baked.view.width(), baked.view.height()));
  return *count <= capacity ? PF_OK : PF_SHORT_BUFFER;
}

pf_status pf_world_list_edits(const pf_world* world, pf_edit* edits, size_t capacity,
                              size_t* count) {
  *count = 0;
  const auto list = [&](const pf_edit& edit) {
    if (*count < capacity) edits[*count] = edit;
    ++*count;
  };
  if (const auto* grid = std::get_if<GridWorld>(&world->edits)) {
    const BakedGrid& baked = grid_of(*world);
    grid->for_each_net_edit([&](const NetEdit& edit) {
      list(
          {PF_EDIT_CELLS, edit.agent, edit.terrain, {baked.to_source(edit.first), edit.length, 1}});
    });
    grid->for_each_barrier_edit([&](uint32_t agent, Cell cell, uint8_t sides) {
      list({PF_EDIT_BARRIERS, agent, sides, {baked.to_source(cell), 1, 1}});
    });
    grid->for_each_added_link(
        [&](uint32_t link, const pf_grid_link&) { list({PF_EDIT_GRID_LINK, link, 1}); });
    grid->for_each_switched_link(
        [&](uint32_t link, bool on) { list({PF_EDIT_LINK, link, on ? 1U : 0U}); });
  } else if (const auto* mesh = std::get_if<MeshWorld>(&world->edits)) {
    mesh->for_each_edit(list);
  }
  return *count <= capacity ? PF_OK : PF_SHORT_BUFFER;
}

pf_status pf_world_save(const pf_world* world, void* bytes, size_t capacity, size_t* size) {
  const std::span out(static_cast<uint8_t*>(bytes), capacity);
  *size = std::visit([&](const auto& edits) { return save_edits(edits, out); }, world->edits);
  return *size <= capacity ? PF_OK : PF_SHORT_BUFFER;
}

pf_status pf_world_load(pf_world* world, const void* bytes, size_t size) {
  const std::span saved(static_cast<const uint8_t*>(bytes), size);
  return std::visit([&](auto& edits) { return stage_saved_edits(edits, saved); }, world->edits);
}
