// Sturtevant and Rabin, "Canonical orderings on grids" (2016): every method is one best-first
// search, with an ordering, a jumping policy and an estimate.
#include "runtime/grid/search/grid_search.hpp"

#include "runtime/grid/search/jumper.hpp"

namespace pf::rt {
namespace {

// How far a successor's key usually lies above its parent's.
Cost usual_rise(const GridView& grid, const MethodTraits& method) {
  if (method.jumps) return 800 * grid.cost_scale();
  return (grid.terrain != nullptr ? 8 : 3) * grid.cost_scale();
}

}  // namespace

[[gnu::always_inline]] inline void GridSearch::relax(Cell cell, Cost cost, NodeId parent,
                                                     Direction arrival) {
  SearchNode* node =
      search_.relax(grid_.cell_number(cell), cost, parent, [&] { return heuristic_(cell); });
  if (node == nullptr) return;
  const BitGrid& rows = grid_.open.rows;
  const DirectionSet next_steps =
      grid_.step_masks != nullptr
          ? grid_.step_masks[grid_.cell_number(cell)]
          : ordering_.canonical_steps(rows, rows.index(cell),
                                      canonical_ ? arrival : Direction::kNone);
  node->note = GridNote::packed(cell, next_steps, arrival == Direction::kLink);
}

void GridSearch::take_links(NodeId id, Cell cell, Cost cost) {
  for (const GridLink& link : links_from(grid_, cell)) {
    if (is_usable(grid_, link)) relax(link.to, cost + link.cost, id, Direction::kLink);
  }
}

bool GridSearch::allocate(const pf_allocator& allocator, int32_t width, int32_t height,
                          size_t node_capacity) {
  return stops_.allocate(allocator, width, height) &&
         search_.allocate(allocator, static_cast<size_t>(width) * height, node_capacity);
}

void GridSearch::begin(const GridView& grid, const GridSearchOptions& options, Cell start,
                       Cell goal) {
  grid_ = grid;
  goal_ = goal;
  method_ = &traits_of(options.method);
  canonical_ = method_->canonical;
  ordering_ = Ordering(grid.moves);
  const uint32_t limit = method_->bounded ? options.jump_limit : UINT32_MAX;
  jump_limit_ = static_cast<int32_t>(std::clamp<uint32_t>(limit, 1, kNoLimit));
  if (!method_->guided) {
    heuristic_ = {};
  } else if (options.heuristic.cost_to_goal != nullptr) {
    heuristic_ = GridHeuristic(options.heuristic);
  } else {
    heuristic_ = GridHeuristic(grid, kForward, goal, grid.length_factor(grid.least_terrain));
  }
  stops_.reset(grid, goal);
  const double weight = method_->guided ? options.weight : 1;
  search_.begin({.goal = grid.cell_number(goal),
                 .weight = weight,
                 .usual_rise = usual_rise(grid, *method_),
                 .start_heuristic = weight > 1 ? heuristic_(start) : 0,
                 .reopens = canonical_,
                 .node_limit = options.node_limit});
  relax(start, 0, kNoNode, Direction::kNone);
}

// `expand(id, cell, cost, steps)` generates the successors that lie along `steps`.
template <class Expand>
pf_status GridSearch::run(uint64_t work_budget, Expand expand) {
  return search_.advance(work_budget, [&](NodeId id, const SearchNode& node) {
    const Cell cell = GridNote::of(node).cell();
    const Cost cost = node.cost;
    expand(id, cell, cost, GridNote::of(node).next_steps);
    if (!grid_.links.empty() && stops_.may_be_at(cell)) take_links(id, cell, cost);
  });
}

template <bool Bounded>
pf_status GridSearch::run_jumps(uint64_t work_budget) {
  Jumper<Bounded> jumper(grid_, stops_, goal_, jump_limit_);
  return run(work_budget, [&](NodeId id, Cell cell, Cost cost, DirectionSet steps) {
    for (const Landing landing : jumper.jump(cell, steps)) {
      relax(landing.cell(), cost + landing.length(), id, landing.arrival());
    }
  });
}

template <class StepCost>
pf_status GridSearch::run_steps(uint64_t work_budget, StepCost step_cost) {
  return run(work_budget, [&](NodeId id, Cell cell, Cost cost, DirectionSet steps) {
    for_each_direction(steps, [&](Direction way) {
      relax(moved(cell, way), cost + step_cost(cell, way), id, way);
    });
  });
}

pf_status GridSearch::advance(uint64_t work_budget) {
  if (method_->bounded) return run_jumps<true>(work_budget);
  if (method_->jumps) return with_bit_instructions([&] { return run_jumps<false>(work_budget); });
  if (grid_.terrain == nullptr && !is_staggered(grid_.moves)) {
    return run_steps(work_budget, [](Cell, Direction way) { return length_of(way); });
  }
  return run_steps(work_budget, [&](Cell cell, Direction way) {
    return grid_.step_cost(cell, moved(cell, way));
  });
}

}  // namespace pf::rt
