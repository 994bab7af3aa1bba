#include "runtime/api/handles.hpp"
#include "runtime/core/solver.hpp"
#include "runtime/grid/blocks/flow_field.hpp"

using namespace pf::rt;

struct pf_flow {
  pf_allocator allocator{};
  const BakedGrid* baked = nullptr;
  const GridView* grid = nullptr;  ///< The world's, if there is one.
  const GridWorld* world = nullptr;
  uint64_t commit_count = 0;  ///< When it was computed.
  FlowField field;

  bool outdated() const { return world != nullptr && world->commit_count() != commit_count; }
};

pf_status pf_flow_create(const pf_map* map, const pf_flow_options* options, pf_flow** flow) {
  const pf_flow_options chosen = or_defaults(options);
  return create_object(chosen.allocator, flow, [&](pf_flow& made) {
    if (map == nullptr || chosen.agent >= map->agents_of<GridAgent>().size() ||
        (chosen.world != nullptr && chosen.world->map != map)) {
      return PF_BAD_ARGUMENT;
    }
    made.baked = &map->agents_of<GridAgent>()[chosen.agent].grid;
    made.world = chosen.world != nullptr ? std::get_if<GridWorld>(&chosen.world->edits) : nullptr;
    made.grid = made.world != nullptr ? &made.world->agent(chosen.agent).view() : &made.baked->view;
    const GridView& grid = *made.grid;
    if (grid.moves == Moves::kAnyAngle) return PF_UNSUPPORTED_METHOD;
    if (!made.field.allocate(made.allocator, grid)) {
      return PF_OUT_OF_MEMORY;
    }
    return pf_flow_compute(&made, nullptr, 0, 0, 0);
  });
}

void pf_flow_destroy(pf_flow* flow) { destroy_object(flow); }

pf_status pf_flow_compute(pf_flow* flow, const pf_cell* goals, size_t count, double limit,
                          uint32_t flags) {
  const GridView& grid = *flow->grid;
  const std::span<const Cell> cells(goals, count);
  if (!(limit >= 0) || (flags & ~uint32_t{PF_FLOW_OUTWARD}) != 0) return PF_BAD_ARGUMENT;
  if (!std::ranges::all_of(cells,
                           [&](Cell goal) { return grid.contains(flow->baked->to_cell(goal)); }))
    return PF_OUT_OF_BOUNDS;
  flow->field.flood(cells,
                    {grid.to_limit(limit), (flags & PF_FLOW_OUTWARD) != 0, flow->baked->origin});
  flow->commit_count = flow->world != nullptr ? flow->world->commit_count() : 0;
  return PF_OK;
}

pf_status pf_flow_at(const pf_flow* flow, pf_cell cell, pf_flow_step* step) {
  *step = {kInfinity, cell, PF_NO_LINK};
  const Cell at = flow->baked->to_cell(cell);
  if (flow->outdated()) return PF_WORLD_CHANGED;
  if (!flow->grid->contains(at)) return PF_OUT_OF_BOUNDS;
  const Cost cost = flow->field.cost_at(at);
  if (cost == kNoCost) return PF_NO_PATH;

  step->cost = flow->grid->to_length(cost);
  if (const Direction direction = flow->field.step_at(at); is_step(direction)) {
    step->next = moved(cell, direction);
  } else if (direction == Direction::kLink) {
    const GridLink link = flow->field.link_at(at);
    step->next = flow->baked->to_source(link.to);
    step->link = link.id;
  }
  return PF_OK;
}

pf_status pf_flow_write(const pf_flow* flow, double* costs, uint8_t* directions) {
  static_assert(PF_UNREACHED == static_cast<int>(Direction::kUnreached));
  if (flow->outdated()) return PF_WORLD_CHANGED;
  const size_t count = flow->grid->cell_count();
  flow->field.write({costs, costs != nullptr ? count : 0},
                    {directions, directions != nullptr ? count : 0});
  return PF_OK;
}
