#include "runtime/grid/grid_context.hpp"

#include "runtime/grid/held_path.hpp"

namespace pf::rt {

bool GridContext::allocate(const QueryOptions& options) {
  options_ = options;
  const bool floods =
      options.node_capacity == 0 && options.methods.any([](const MethodTraits& method) {
        return method.family == Family::kBestFirst;
      });
  return sweep.allocate(options.allocator, grid_->width()) &&
         (!floods || flood_.emplace().allocate(options.allocator, grid_->width(), grid_->height(),
                                               grid_->links.size()));
}

// The walk out is charged as if over the terrain where it ends.
double GridContext::length_from(Point point, Place start, Cost cost) const {
  const Cost length = open_length(grid_->moves, agent_->grid.to_cell(point), start);
  return to_length(cost + length * grid_->length_factor(grid_->terrain_at(start)));
}

bool GridContext::is_walkable(std::span<const Point> points) const {
  for (size_t next = 0; next < points.size(); ++next) {
    const std::array ends{agent_->grid.to_cell(points[next > 0 ? next - 1 : 0]),
                          agent_->grid.to_cell(points[next])};
    if (!rt::is_walkable(*grid_, ends)) return false;
  }
  return true;
}

bool GridContext::costs_more(Point from, Point to, double bound) const {
  const Cell start = agent_->grid.to_cell(from);
  const Cell goal = agent_->grid.to_cell(to);
  return grid_->links.empty() && grid_->contains(goal) &&
         grid_->least_walk(start, goal) > grid_->to_limit(bound);
}

bool GridContext::flood(Cell start, double limit) {
  if (flood_)
    flood_->flood(*grid_, {&start, 1}, {.limit = grid_->to_limit(limit), .outward = true});
  return flood_.has_value();
}

double GridContext::flooded(Cell place) const {
  const Cost cost = flood_->cost_at(place);
  return cost == kNoCost ? kInfinity : grid_->to_length(cost);
}

}  // namespace pf::rt
