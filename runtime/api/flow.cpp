#include <atomic>

#include "runtime/api/handles.hpp"
#include "runtime/core/solver.hpp"
#include "runtime/grid/blocks/flow_field.hpp"

using namespace pf::rt;

struct pf_flow {
  pf_allocator allocator{};
  const BakedGrid* baked = nullptr;
  const GridView* grid = nullptr;  ///< The world's, if there is one.
  const GridWorld* world = nullptr;
  uint32_t agent = 0;
  FlowField field;
  uint64_t commit_count = 0;  ///< The field has taken in the commits up to this one.
  /// Those up to this one are known not to matter. Readers share the work of finding that out.
  mutable std::atomic<uint64_t> valid_until = 0;

  uint64_t commits_now() const { return world != nullptr ? world->commit_count() : 0; }

  bool is_outdated() const {
    const uint64_t known = valid_until.load(std::memory_order_relaxed);
    if (known == commits_now()) return false;
    bool matters = !field.is_complete();
    const auto test = [&](const Rectangle& cells) { matters = matters || field.rests_on(cells); };
    if (!world->agent(agent).for_each_change_since(known, test) || matters) return true;
    valid_until.store(commits_now(), std::memory_order_relaxed);
    return false;
  }

  void take_in_commits() {
    const auto touch = [&](const Rectangle& cells) { field.touch(cells); };
    if (commit_count != commits_now() &&
        !world->agent(agent).for_each_change_since(commit_count, touch))
      field.restart();
    valid_until = commit_count = commits_now();
  }
};

pf_status pf_flow_create(const pf_map* map, const pf_flow_options* options, pf_flow** flow) {
  const pf_flow_options chosen = or_defaults(options);
  return create_object(chosen.allocator, flow, [&](pf_flow& made) {
    if (map == nullptr || chosen.agent >= map->agents_of<GridAgent>().size() ||
        (chosen.world != nullptr && chosen.world->map != map)) {
      return PF_BAD_ARGUMENT;
    }
    made.agent = chosen.agent;
    made.baked = &map->agents_of<GridAgent>()[chosen.agent].grid;
    made.world = chosen.world != nullptr ? std::get_if<GridWorld>(&chosen.world->edits) : nullptr;
    made.grid = made.world != nullptr ? &made.world->agent(chosen.agent).view() : &made.baked->view;
    if (made.grid->moves == Moves::kAnyAngle) return PF_UNSUPPORTED_METHOD;
    if (!made.field.allocate(made.allocator, *made.grid, made.world != nullptr))
      return PF_OUT_OF_MEMORY;
    return pf_flow_compute(&made, nullptr, 0, 0, 0);
  });
}

void pf_flow_destroy(pf_flow* flow) { destroy_object(flow); }

pf_status pf_flow_set_layer(pf_flow* flow, const pf_cost_layer* layer) {
  CostLayer bound;
  if (!flow->baked->to_layer(layer, bound)) return PF_BAD_ARGUMENT;
  flow->field.set_layer(bound);
  return pf_flow_compute(flow, nullptr, 0, 0, 0);
}

pf_status pf_flow_begin(pf_flow* flow, const pf_cell* goals, size_t count, double limit,
                        uint32_t flags) {
  const std::span<const Cell> cells(goals, count);
  if (!(limit >= 0) || (flags & ~uint32_t{PF_FLOW_OUTWARD}) != 0) return PF_BAD_ARGUMENT;
  const auto is_on_map = [&](Cell goal) {
    return flow->grid->contains(flow->baked->to_cell(goal));
  };
  if (!std::ranges::all_of(cells, is_on_map)) return PF_OUT_OF_BOUNDS;
  flow->field.begin(cells, {limit, (flags & PF_FLOW_OUTWARD) != 0, flow->baked->origin});
  flow->valid_until = flow->commit_count = flow->commits_now();
  return PF_IN_PROGRESS;
}

pf_status pf_flow_advance(pf_flow* flow, uint64_t work_budget) {
  flow->take_in_commits();
  return flow->field.advance(work_budget) ? PF_OK : PF_IN_PROGRESS;
}

pf_status pf_flow_compute(pf_flow* flow, const pf_cell* goals, size_t count, double limit,
                          uint32_t flags) {
  const pf_status status = pf_flow_begin(flow, goals, count, limit, flags);
  return status == PF_IN_PROGRESS ? pf_flow_advance(flow, kWholeSearch) : status;
}

pf_status pf_flow_touch(pf_flow* flow, pf_rectangle cells) {
  Rectangle inner{};
  const pf_status status = flow->baked->to_cells(cells, inner);
  if (status == PF_OK) flow->field.touch(inner);
  return status;
}

pf_status pf_flow_at(const pf_flow* flow, pf_cell cell, pf_flow_step* step) {
  *step = {kInfinity, cell, PF_NO_LINK};
  const Cell at = flow->baked->to_cell(cell);
  if (flow->is_outdated()) return PF_WORLD_CHANGED;
  if (!flow->grid->contains(at)) return PF_OUT_OF_BOUNDS;
  if (!flow->field.is_settled(at)) return PF_IN_PROGRESS;
  const Cost cost = flow->field.cost_at(at);
  if (cost == kNoCost) return PF_NO_PATH;

  const Direction direction = flow->field.step_at(at);
  if (direction == Direction::kUnreached) return PF_WORLD_CHANGED;
  step->cost = flow->field.to_length(cost);
  if (is_step(direction)) {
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
  if (flow->is_outdated()) return PF_WORLD_CHANGED;
  if (!flow->field.is_complete()) return PF_IN_PROGRESS;
  const size_t count = flow->grid->cell_count();
  flow->field.write({costs, costs != nullptr ? count : 0},
                    {directions, directions != nullptr ? count : 0});
  return PF_OK;
}
