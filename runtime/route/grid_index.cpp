#include "runtime/route/grid_index.hpp"

#include "runtime/grid/blocks.hpp"
#include "runtime/search/links.hpp"

namespace pf::rt {

bool GridIndex::allocate(const RouterOptions& options, const Agent& agent) {
  grid_ = &agent.grid.view;
  subgoals_ = &agent.subgoals;
  plain_ = grid_->terrain == nullptr && grid_->links.empty();
  if (grid_->links.empty())
    least_factor_ = grid_->terrain == nullptr ? 1 : 2 * Cost{grid_->least_terrain};
  return search_.allocate(options, agent, subgoals_->cells.size()) &&
         (!options.methods.meets(kHierarchyMethods) ||
          std::ranges::all_of(connectors_, [&](GridConnector& connector) {
            return connector.allocate(options.allocator, *grid_, *subgoals_);
          }));
}

Cost GridIndex::find(pf_method method, Cell start, Cell goal) {
  method_ = method;
  ends_ = {start, goal};
  return method == PF_LABELS ? find_by_labels() : find_by_hierarchy();
}

Cost GridIndex::find_by_labels() {
  const auto [start, goal] = ends_;
  const BlockEnd from(*grid_, *subgoals_, start);
  const BlockEnd to(*grid_, *subgoals_, goal);
  // The labels arrive from memory while the sight test runs.
  search_.labels.expect(kForward, from.region());
  search_.labels.expect(kBackward, to.region());
  const Cost direct = direct_cost(*grid_, start, goal);
  direct_ = plain_ && direct != kNoCost;
  if (direct_) return direct;

  search_.meeting = search_.labels.meet(from, to, least_cost(start, goal));
  direct_ = direct <= search_.meeting.cost;
  return std::min(direct, search_.meeting.cost);
}

Cost GridIndex::find_by_hierarchy() {
  const auto [start, goal] = ends_;
  const Cost direct = direct_cost(*grid_, start, goal);
  const bool settled = plain_ && direct != kNoCost;
  const auto sources = settled ? HierarchySearch::Anchors() : connectors_[kForward].anchors(start);
  const auto targets = settled ? HierarchySearch::Anchors() : connectors_[kBackward].anchors(goal);
  const auto estimate = [](const void* context, Side side, Vertex vertex) {
    const auto& self = *static_cast<const GridIndex*>(context);
    return self.least_cost(self.subgoals_->cells[vertex], self.ends_[opposite(side)]);
  };
  const Cost cost = method_ == PF_CH
                        ? search_.hierarchy.find(sources, targets, direct)
                        : search_.hierarchy.find_guided(sources, targets, direct, {estimate, this});
  direct_ = cost == direct;
  return cost;
}

// The path is a best one, so it takes a link exactly where that is cheaper than going straight.
bool GridIndex::extend(GridPath& path, Cell to) const {
  const Cell from = path.points().back();
  const GridLink* cheapest = nullptr;
  for (const GridLink& link : links_from(*grid_, from)) {
    if (!same_cell(link.to, to) || !is_usable(*grid_, link)) continue;
    if (link.cost < (cheapest != nullptr ? cheapest->cost : direct_cost(*grid_, from, to)))
      cheapest = &link;
  }
  if (cheapest != nullptr) return path.jump_to(to, cheapest->id);
  if (grid_->terrain != nullptr) path.walk_to(straight_bend(grid_->moves, from, to));
  path.walk_to(to);
  return true;
}

bool GridIndex::trace(GridPath& path) {
  search_.vertices.clear();
  if (!direct_ && !search_.unpack(method_)) return false;
  const Cell* cells = subgoals_->cells.data();
  path.start_at(ends_[kForward]);
  if (plain_) {
    for (const Vertex vertex : search_.vertices) path.walk_to(cells[vertex]);
    path.walk_to(ends_[kBackward]);
    return true;
  }
  return std::ranges::all_of(search_.vertices,
                             [&](Vertex vertex) { return extend(path, cells[vertex]); }) &&
         extend(path, ends_[kBackward]);
}

}  // namespace pf::rt
