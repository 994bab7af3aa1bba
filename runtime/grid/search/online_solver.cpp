#include "runtime/grid/search/online_solver.hpp"

namespace pf::rt {

bool GridOnlineSolver::allocate(GridContext& context) {
  context_ = &context;
  const GridView& grid = context.grid();
  const QueryOptions& options = context.options();
  tentative_nodes_ = grid.cell_count() / 64 + 256;
  if (options.node_capacity != 0)
    tentative_nodes_ = std::min<size_t>(tentative_nodes_, options.node_capacity);
  const bool named =
      options.methods.any([](const MethodTraits& method) { return method.family == kFamily; });
  return context.reserve_blocks() &&
         (named ? context.reserve_searched_path() : context.reserve_best_path()) &&
         search_.allocate(allocator(), grid.width(), grid.height(),
                          named ? options.node_capacity : tentative_nodes_);
}

void GridOnlineSolver::begin(const Task<Cell>& task) {
  SolverBase::begin(task);
  GridView grid = context_->grid();
  ignores_terrain_ = task.method.canonical && grid.terrain != nullptr;
  if (ignores_terrain_) grid.terrain = nullptr;
  search_.begin(grid,
                {.method = task.method.method,
                 .weight = task.weight,
                 .jump_limit = context_->options().jump_limit,
                 .node_limit = task.tentative ? tentative_nodes_ : SIZE_MAX},
                task.start, task.goal);
}

pf_status GridOnlineSolver::advance(uint64_t work_budget) {
  const pf_status status = search_.advance(work_budget);
  if (status != PF_OK) return status;
  cost_ = search_.cost();
  return !ignores_terrain_ || terrain_is_harmless() ? PF_OK : PF_STALE_INDEX;
}

bool GridOnlineSolver::terrain_is_harmless() {
  const GridOverlay& world = context_->overlay();
  cost_ *= world.view().length_factor(kPlain);
  const std::span<const Cell> cheap = *world.cheap().cells();
  const auto may_help = [&](Cell cell) {
    const Cost through = open_length(world.view().moves, ends_[kForward], cell) +
                         open_length(world.view().moves, cell, ends_[kBackward]);
    // Each cheap cell saves less than the whole of a diagonal step.
    return through * 2 * kPlain < cost_ + cheap.size() * kDiagonal * 2 * kPlain;
  };
  if (std::ranges::any_of(cheap, may_help) || trace(SIZE_MAX) != PF_OK) return false;
  const std::span<const Cell> points = context_->path.points();
  return std::ranges::adjacent_find(points, [&](Cell from, Cell to) {
           return !in_sight(world.plain(), from, to);
         }) == points.end();
}

pf_status GridOnlineSolver::trace(size_t /*wanted_points*/) {
  return context_->path.take([&](std::span<Cell> points) { return search_.waypoints(points); },
                             [&](std::span<pf_link_use> uses) { return search_.link_uses(uses); });
}

}  // namespace pf::rt
