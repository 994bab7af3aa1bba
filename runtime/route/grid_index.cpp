#include "runtime/route/grid_index.hpp"

#include "runtime/grid/blocks.hpp"
#include "runtime/hierarchy/guided_search.hpp"
#include "runtime/search/links.hpp"

namespace pf::rt {

bool GridIndex::allocate(const RouterOptions& options, const Agent& agent) {
  grid_ = &agent.grid.view;
  subgoals_ = &agent.subgoals;
  plain_ = grid_->terrain == nullptr && grid_->links.empty();
  if (grid_->links.empty()) least_factor_ = grid_->length_factor(grid_->least_terrain);
  return search_.allocate(options, agent, subgoals_->cells.size(), grid_->links.empty()) &&
         (!options.methods.meets(kHierarchyMethods) ||
          std::ranges::all_of(connectors_, [&](GridConnector& connector) {
            return connector.allocate(options.allocator, *grid_, *subgoals_);
          }));
}

Cost GridIndex::find(pf_method method, Cell start, Cell goal) {
  method_ = method;
  ends_ = {start, goal};
  if (method != PF_LABELS) return find_by_hierarchy();
  const bool usual = grid_->moves == Moves::kEight && grid_->terrain == nullptr;
  return usual ? find_by_labels<BlockEnd<true>>() : find_by_labels<BlockEnd<>>();
}

template <class End>
Cost GridIndex::find_by_labels() {
  const auto [start, goal] = ends_;
  const End from(*grid_, *subgoals_, start);
  const End to(*grid_, *subgoals_, goal);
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
  const auto estimate = [this](Side side, Vertex vertex) {
    return least_cost(subgoals_->cells[vertex], ends_[opposite(side)]);
  };
  const Cost cost = search_.guided.has(method_)
                        ? search_.hierarchy.find_guided(sources, targets, direct, estimate)
                        : search_.hierarchy.find(sources, targets, direct);
  direct_ = cost == direct;
  return cost;
}

// The path is a best one, so it takes a link exactly where that is cheaper than going straight.
const GridLink* GridIndex::link_taken(Cell from, Cell to) const {
  const GridLink* link = cheapest_link(*grid_, from, to);
  return link != nullptr && link->cost < direct_cost(*grid_, from, to) ? link : nullptr;
}

template <class Walk>
bool GridIndex::follow_vertices(GridPath& path, Walk walk) const {
  const auto extend = [&](Cell to) {
    const Cell from = path.points().back();
    const GridLink* link = link_taken(from, to);
    return link != nullptr ? path.jump_to(to, link->id) : walk(from, to);
  };
  path.start_at(ends_[kForward]);
  return std::ranges::all_of(search_.vertices,
                             [&](Vertex vertex) { return extend(subgoals_->cells[vertex]); }) &&
         extend(ends_[kBackward]);
}

// No tree node lies in line with its parent and grandparent, so only the joints can merge.
bool GridIndex::trace_straight_trees(GridPath& path, size_t count) {
  const Cell* cells = subgoals_->cells.data();
  path.start_at(ends_[kForward]);
  int joints = 2;
  const bool whole = search_.labels.climb(kForward, search_.meeting, [&](Vertex vertex) {
    if (joints-- > 0) {
      path.walk_to(cells[vertex]);
    } else {
      path.turn_to(cells[vertex]);
    }
    return path.points().size() <= std::min(count, search_.vertices.capacity());
  });
  if (!whole) return count < search_.vertices.capacity();

  List<Vertex>& descent = search_.vertices;
  descent.clear();
  if (!search_.labels.climb(kBackward, search_.meeting,
                            [&](Vertex vertex) { return descent.try_push(vertex); }))
    return false;
  descent.pop();  // The hub.
  if (!descent.empty()) path.walk_to(cells[descent.pop()]);
  while (!descent.empty()) path.turn_to(cells[descent.pop()]);
  path.walk_to(ends_[kBackward]);
  return true;
}

bool GridIndex::trace_to(GridPath& path, size_t count) {
  if (plain_ && method_ == PF_LABELS && !direct_ && grid_->moves != Moves::kAnyAngle)
    return trace_straight_trees(path, count);
  const Cell* cells = subgoals_->cells.data();
  search_.vertices.clear();
  if (!direct_ && !search_.unpack(method_)) return false;
  if (!plain_) {
    return follow_vertices(path, [&](Cell from, Cell to) {
      if (grid_->terrain != nullptr) path.walk_to(straight_bend(grid_->moves, from, to));
      path.walk_to(to);
      return true;
    });
  }
  path.start_at(ends_[kForward]);
  for (const Vertex vertex : search_.vertices) path.walk_to(cells[vertex]);
  path.walk_to(ends_[kBackward]);
  return true;
}

bool GridIndex::retrace_by_steps(GridPath& path) {
  search_.vertices.clear();
  if (!direct_ && !search_.unpack(method_)) return false;
  return follow_vertices(path, [&](Cell, Cell to) { return path.step_to(grid_->moves, to); });
}

std::span<const HubCost> GridIndex::hubs(pf_method index, Side side, Cell cell) {
  if (index == PF_LABELS) {
    search_.labels.list_hubs(side, BlockEnd<>(*grid_, *subgoals_, cell), search_.hubs);
  } else {
    search_.hierarchy.list_hubs(side, connectors_[side].anchors(cell), search_.hubs);
  }
  return {search_.hubs.data(), search_.hubs.size()};
}

}  // namespace pf::rt
