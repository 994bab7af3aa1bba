// Goals that are areas, the sets of targets that they may name, and cost layers.
#include "runtime/api/query.hpp"

using namespace pf::rt;

struct pf_target_set {
  pf_allocator allocator{};
  const BakedGrid* grid = nullptr;
  std::span<const GridAgent> agents;  ///< Of its map.
  TargetSet cells;
};

namespace {

pf_status assign_target(pf_target_set& set, pf_cell point, bool member) {
  const Cell cell = set.grid->to_cell(point);
  if (!set.grid->view.contains(cell)) return PF_OUT_OF_BOUNDS;
  set.cells.assign(cell, member);
  return PF_OK;
}

}  // namespace

pf_status pf_target_set_create(const pf_map* map, const pf_allocator* allocator,
                               pf_target_set** set) {
  return create_object(or_defaults(allocator), set, [&](pf_target_set& made) {
    if (map == nullptr || map->agents_of<GridAgent>().empty()) return PF_BAD_ARGUMENT;
    made.agents = map->agents_of<GridAgent>();
    made.grid = &made.agents[0].grid;
    return made.cells.allocate(made.allocator, made.grid->view.width(), made.grid->view.height())
               ? PF_OK
               : PF_OUT_OF_MEMORY;
  });
}

void pf_target_set_destroy(pf_target_set* set) { destroy_object(set); }

pf_status pf_target_set_add(pf_target_set* set, pf_cell cell) {
  return assign_target(*set, cell, true);
}

pf_status pf_target_set_remove(pf_target_set* set, pf_cell cell) {
  return assign_target(*set, cell, false);
}

size_t pf_target_set_size(const pf_target_set* set) { return set->cells.size(); }

pf_status pf_grid_begin_to(pf_query* query, pf_cell start, const pf_grid_goal* goal,
                           uint32_t flags) {
  return with_request<GridKind>(query, [&](PathRequest<GridKind>& request) {
    const pf_target_set* set = goal->kind == PF_TO_SET ? goal->set : nullptr;
    const auto is_own = [&](const GridAgent& agent) { return &agent == &request.map().agent(); };
    const bool fits = set != nullptr && std::ranges::any_of(set->agents, is_own);
    return request.begin_area(start, {*goal, fits ? &set->cells : nullptr}, flags);
  });
}

pf_status pf_grid_path_to(pf_query* query, pf_cell start, const pf_grid_goal* goal, uint32_t flags,
                          pf_cell* points, size_t capacity, pf_path* path, pf_cell* target) {
  return with_request<GridKind>(query, [&](PathRequest<GridKind>& request) {
    pf_grid_begin_to(query, start, goal, flags);
    request.advance(kWholeSearch);
    const pf_status status = request.finish({points, capacity}, *path);
    if (target != nullptr) pf_grid_reached_target(query, target);
    return status;
  });
}

pf_status pf_grid_reached_target(pf_query* query, pf_cell* target) {
  return with_request<GridKind>(query, [&](const PathRequest<GridKind>& request) {
    const GridContext& map = request.map();
    const std::optional<Cell> found =
        request.has_reached_area() ? map.area.target_at(map.area_end) : std::nullopt;
    if (found) *target = map.agent().grid.to_source(*found);
    return found ? PF_OK : PF_NO_PATH;
  });
}

pf_status pf_mesh_begin_to(pf_query* query, pf_position start, const pf_mesh_goal* goal,
                           uint32_t flags) {
  return with_request<MeshKind>(query, [&](PathRequest<MeshKind>& request) {
    return request.begin_area(start, *goal, flags);
  });
}

pf_status pf_mesh_path_to(pf_query* query, pf_position start, const pf_mesh_goal* goal,
                          uint32_t flags, pf_position* points, size_t capacity, pf_path* path) {
  return with_request<MeshKind>(query, [&](PathRequest<MeshKind>& request) {
    request.begin_area(start, *goal, flags);
    request.advance(kWholeSearch);
    return request.finish({points, capacity}, *path);
  });
}

pf_status pf_query_set_layer(pf_query* query, const pf_cost_layer* layer) {
  return with_request<GridKind>(query, [&](PathRequest<GridKind>& request) {
    GridContext& map = request.map();
    CostLayer bound;
    if (!map.agent().grid.to_layer(layer, bound)) return PF_BAD_ARGUMENT;
    if (!can_run(PF_BLOCK_ASTAR, map.features())) return PF_UNSUPPORTED_METHOD;
    request.abandon();
    if (bound.present() && !request.search.allocate_solvers({PF_BLOCK_ASTAR}))
      return PF_OUT_OF_MEMORY;
    map.blocks.set_pricing({bound});
    return PF_OK;
  });
}
