// Best-first search, which is behind Dijkstra, A* and jump point search. It keeps the cheapest
// known cost to each vertex that it has met, and repeatedly expands the one whose cost plus
// heuristic is least. The caller supplies the rest: its `expand` offers each successor to `relax`,
// with a heuristic that is never above the cost of the remaining way. A weight above 1 inflates the
// heuristic, which is faster and finds a path that costs at most that many times the best. A search
// can stop after any number of expansions and resume later.
//
// This follows Hart, Nilsson and Raphael, "A formal basis for the heuristic determination of
// minimum cost paths" (1968).
#pragma once

#include "runtime/core/search/node_table.hpp"
#include "runtime/core/search/open_list.hpp"
#include "runtime/core/solver.hpp"

namespace pf::rt {

class BestFirst {
 public:
  /// A `node_capacity` of zero is enough for any query.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, size_t vertex_count,
                              size_t node_capacity) {
    if (node_capacity == 0 || node_capacity > vertex_count) node_capacity = vertex_count;
    return nodes_.allocate(allocator, vertex_count, node_capacity) &&
           open_.allocate(allocator, node_capacity);
  }

  struct Plan {
    Vertex goal;
    double weight;
    Cost usual_rise;  ///< How much an unweighted key usually grows from a node to a successor.
    Cost start_heuristic;
    /// Set if a node's successors depend on how it was reached. A weight's bound then holds only if
    /// closed nodes reopen.
    bool reopens;
    size_t node_limit = SIZE_MAX;
  };

  /// Starts afresh; `relax` the start next.
  void begin(const Plan& plan) {
    nodes_.clear(plan.node_limit);
    goal_ = plan.goal;
    weight_ = std::min(plan.weight, kGreatestWeight);
    weighted_ = weight_ > 1;
    reopens_ = plan.reopens;
    // Weighted keys fall on the way to the goal, by as much as the weight added at the start.
    const Cost fall = weighted_ ? inflate(plan.start_heuristic) - plan.start_heuristic : 0;
    open_.reset(plan.usual_rise + fall);
    expanded_ = generated_ = 0;
    status_ = PF_IN_PROGRESS;
  }

  /// Offers a path to `vertex`. If it is the best so far, `heuristic()` is asked for a lower bound
  /// on the rest of the way, or `kNoCost` for no way. Returns the node if it took the path, or
  /// null.
  template <class Heuristic>
  [[gnu::always_inline]] SearchNode* relax(Vertex vertex, Cost cost, NodeId parent,
                                           Heuristic heuristic) {
    NodeId id = nodes_.find(vertex);
    if (id != kNoNode && nodes_[id].cost <= cost) return nullptr;
    const Cost rest = heuristic();
    if (rest >= kNoCost) return nullptr;
    const bool reopened = weighted_ && id != kNoNode && nodes_[id].state != NodeState::kOpen;
    if (reopened && !reopens_) return nullptr;
    if (id == kNoNode) id = nodes_.add(vertex);
    if (id == kNoNode) {
      status_ = PF_OUT_OF_NODES;
      return nullptr;
    }
    SearchNode& node = nodes_[id];
    node.cost = cost;
    node.parent = parent;
    node.state = reopened ? NodeState::kReopened : NodeState::kOpen;
    ++generated_;
    open_.push(weighted_ ? weighted_key(cost, rest, reopened) : cost + rest, id);
    return &node;
  }

  /// Calls `expand(id, node)` on up to `work_budget` nodes, best first.
  template <class Expand>
  pf_status advance(uint64_t work_budget, Expand expand) {
    while (status_ == PF_IN_PROGRESS) {
      if (open_.empty()) return status_ = PF_NO_PATH;
      if (work_budget == 0) break;
      const NodeId id = open_.pop().node;
      SearchNode& node = nodes_[id];
      if (node.state == NodeState::kClosed) continue;
      if (node.vertex == goal_) return status_ = PF_OK;
      node.state = NodeState::kClosed;
      --work_budget;
      ++expanded_;
      expand(id, node);
    }
    return status_;
  }

  /// Calls `visit(from, to)` for each arc of the path found, from the goal backwards.
  template <class Visit>
  void walk_back(Visit visit) const {
    for (const SearchNode* node = &nodes_[nodes_.find(goal_)]; node->parent != kNoNode;
         node = &nodes_[node->parent]) {
      visit(nodes_[node->parent], *node);
    }
  }

  /// The cost of the path found, whose arcs cost `arc_cost(from, to)`.
  template <class ArcCost>
  Cost path_cost(ArcCost arc_cost) const {
    if (!weighted_) return nodes_[nodes_.find(goal_)].cost;
    // A node on the path may have become cheaper since its successors were priced.
    Cost total = 0;
    walk_back([&](const SearchNode& from, const SearchNode& to) { total += arc_cost(from, to); });
    return total;
  }

  /// The least cost found so far to `vertex`, or `kNoCost`.
  Cost cost_to(Vertex vertex) const {
    const NodeId id = nodes_.find(vertex);
    return id == kNoNode ? kNoCost : nodes_[id].cost;
  }

  /// In the order that they were reached, so the start comes first.
  std::span<const SearchNode> nodes() const { return nodes_.all(); }
  uint64_t expanded() const { return expanded_; }
  uint64_t generated() const { return generated_; }

 private:
  static constexpr double kGreatestWeight = 1e9;  // Infinity times zero would have no value.

  Cost inflate(Cost cost) const {
    return static_cast<Cost>(
        std::min(static_cast<double>(cost) * weight_, static_cast<double>(kNoCost)));
  }
  // Reopened nodes wait as long as the weight's bound allows, so few are expanded twice.
  Cost weighted_key(Cost cost, Cost rest, bool reopened) const {
    return reopened ? inflate(cost + rest) : cost + inflate(rest);
  }

  NodeTable nodes_;
  OpenList open_;
  Vertex goal_ = kNoVertex;
  double weight_ = 1;
  bool weighted_ = false;
  bool reopens_ = false;
  pf_status status_ = PF_NO_PATH;
  uint64_t expanded_ = 0;
  uint64_t generated_ = 0;
};

}  // namespace pf::rt
