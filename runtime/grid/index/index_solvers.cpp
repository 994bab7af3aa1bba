#include "runtime/grid/index/index_solvers.hpp"

#include "runtime/core/ch/guided_search.hpp"
#include "runtime/grid/held_path.hpp"
#include "runtime/grid/index/gains.hpp"
#include "runtime/grid/links.hpp"

namespace pf::rt {
namespace {

bool links_hold(const GridView& grid, const GridPath& path) {
  return std::ranges::all_of(path.links(), [&](pf_link_use use) {
    const GridLink* link = link_with_id(grid, path.points()[use.point - 1], use.link);
    return link != nullptr && is_usable(grid, *link);
  });
}

}  // namespace

bool GridIndexSolver::allocate_lists(GridContext& context, size_t most_hubs) {
  context_ = &context;
  grid_ = &context.base();
  subgoals_ = &context.agent().subgoals;
  plain_ = grid_->terrain == nullptr && grid_->links.empty();
  if (grid_->links.empty()) least_factor_ = grid_->length_factor(grid_->least_terrain);
  // A walk between two subgoals may bend once. In a world it may be retraced step by step.
  return vertices_.allocate(allocator(), subgoals_->cells.size() + 1) &&
         hubs_.allocate(allocator(), most_hubs) &&
         (!context.has_world() || context.reserve_best_path()) &&
         context.reserve_path(2 * vertices_.capacity() + 3);
}

// The path is a best one, so it takes a link exactly where that is cheaper than going straight.
const GridLink* GridIndexSolver::link_taken(Cell from, Cell to) const {
  const GridLink* link = cheapest_link(*grid_, from, to);
  return link != nullptr && link->cost < direct_cost(*grid_, from, to) ? link : nullptr;
}

template <class Walk>
bool GridIndexSolver::follow_vertices(Walk walk) const {
  GridPath& path = context_->path;
  const auto extend = [&](Cell to) {
    const Cell from = path.points().back();
    const GridLink* link = link_taken(from, to);
    return link != nullptr ? path.jump_to(to, link->id) : walk(from, to);
  };
  path.start_at(ends_[kForward]);
  return std::ranges::all_of(vertices_,
                             [&](Vertex vertex) { return extend(subgoals_->cells[vertex]); }) &&
         extend(ends_[kBackward]);
}

pf_status GridIndexSolver::trace_vertices() {
  GridPath& path = context_->path;
  if (!plain_) {
    const auto walk = [&](Cell from, Cell to) {
      if (bends_on_terrain()) path.walk_to(straight_bend(grid_->moves, from, to));
      path.walk_to(to);
      return true;
    };
    return follow_vertices(walk) ? PF_OK : PF_DAMAGED;
  }
  path.start_at(ends_[kForward]);
  for (const Vertex vertex : vertices_) path.walk_to(subgoals_->cells[vertex]);
  path.walk_to(ends_[kBackward]);
  return PF_OK;
}

bool GridIndexSolver::vertices_hold() {
  if (trace_vertices() != PF_OK) return false;
  GridPath& path = context_->path;
  const GridView& now = context_->grid();
  const bool uniform = grid_->terrain == nullptr && is_classic(grid_->moves);
  bool all_in_sight = uniform;
  bool same_cost = links_hold(now, path);
  path.for_each_stretch([&](std::span<const Cell> points) {
    for (size_t next = 1; next < points.size() && same_cost; ++next) {
      if (uniform && in_sight(context_->overlay().plain(), points[next - 1], points[next]) &&
          (now.step_masks == nullptr || steps_are_legal(now, points[next - 1], points[next])))
        continue;
      all_in_sight = false;
      same_cost = costs_as_before(*grid_, now, points.subspan(next - 1, 2));
    }
  });
  // Legal steps are all that sight needs under other moves, or where segments keep one direction.
  const bool steps_decide = !is_classic(grid_->moves) || bends_on_terrain();
  if (!same_cost || all_in_sight || steps_decide) return same_cost;

  // The steps are good but the waypoints are not: they have lost sight, or they pass new terrain.
  // Merged segments round differently from their parts, so the new steps are checked again.
  if (!follow_vertices([&](Cell, Cell to) { return path.step_to(to); })) return false;
  path.for_each_stretch([&](std::span<const Cell> points) {
    same_cost = same_cost && costs_as_before(*grid_, now, points);
  });
  if (same_cost) path.smooth(now);
  return same_cost;
}

template <class Solver>
bool GridIndexSolver::is_still_best(Solver& solver) {
  const auto baked_cost = [&](Cell from, Cell to) { return solver.find(from, to); };
  const Cost baked = std::exchange(cost_, context_->in_world_units(cost_));
  return solver.unpack() && vertices_hold() &&
         (context_->only_dearer() ||
          gains_are_useless(context_->overlay(), ends_, baked, baked_cost));
}

bool GridLabelSolver::path_holds() { return is_still_best(*this); }
bool GridChSolver::path_holds() { return is_still_best(*this); }

bool GridChSolver::allocate(GridContext& context) {
  return allocate_lists(context, context.agent().subgoals.cells.size()) &&
         search_.allocate(context.options(), *context.agent().ch, grid_->links.empty()) &&
         std::ranges::all_of(connectors_, [&](GridConnector& connector) {
           return connector.allocate(allocator(), *grid_, *subgoals_);
         });
}

Cost GridChSolver::find(Cell start, Cell goal) {
  const std::array other_end{goal, start};
  const Cost direct = direct_cost(*grid_, start, goal);
  const bool settled = plain_ && direct != kNoCost;
  const auto sources = settled ? ChSearch::Anchors() : connectors_[kForward].anchors(start);
  const auto targets = settled ? ChSearch::Anchors() : connectors_[kBackward].anchors(goal);
  const bool usual = plain_ && grid_->moves == Moves::kEight;
  const Cost cost = search_.find(sources, targets, direct, [&](Side side, Vertex vertex) {
    const Cell cell = subgoals_->cells[vertex];
    return usual ? open_length(Moves::kEight, cell, other_end[side])
                 : least_cost(cell, other_end[side]);
  });
  direct_ = cost == direct;
  return cost;
}

std::span<const HubCost> GridChSolver::hubs(Side side, Cell cell) {
  search_.list_hubs(side, connectors_[side].anchors(cell), hubs_);
  return hubs_;
}

}  // namespace pf::rt
