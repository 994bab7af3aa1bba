// Hart, Nilsson and Raphael, "A formal basis for the heuristic determination of minimum cost
// paths" (1968).
#pragma once

#include "runtime/search/node_table.hpp"
#include "runtime/search/open_list.hpp"

namespace pf::rt {

/// A work budget that runs a search to its end.
inline constexpr uint64_t kWholeSearch = UINT64_MAX;

/// The one search behind every online method. Its caller supplies successors and estimates.
class BestFirst {
 public:
  /// A `node_capacity` of zero is enough for any query.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, size_t node_count,
                              size_t node_capacity) {
    const size_t capacity = node_capacity == 0 ? node_count : std::min(node_capacity, node_count);
    return nodes_.allocate(allocator, node_count, capacity) && open_.allocate(allocator, capacity);
  }

  /// Starts afresh; `reach` the start next. `usual_rise` is as for `OpenList::reset`.
  void begin(Vertex goal, double weight, Cost usual_rise) {
    nodes_.reset();
    open_.reset(usual_rise);
    goal_ = goal;
    weight_ = weight;
    weighted_ = weight > 1;
    expanded_ = generated_ = 0;
    status_ = PF_IN_PROGRESS;
  }

  /// Offers a path to `node`. If it is the best so far, `estimate()` is asked for a lower bound on
  /// the rest of the way, or `kNoCost` if there is no way.
  template <class Estimate>
  [[gnu::always_inline]] void reach(Vertex node, Cost cost, Vertex parent, Direction arrival,
                                    Estimate estimate) {
    SearchNode& record = nodes_[node];
    const bool seen = nodes_.claimed(record);
    if (seen && record.cost <= cost) return;
    const Cost rest = estimate();
    if (rest >= kNoCost) return;
    if (!seen && !nodes_.claim(record, node)) {
      status_ = PF_OUT_OF_NODES;
      return;
    }
    const bool reopened = weighted_ && seen && record.state != NodeState::kOpen;
    record.cost = cost;
    record.parent = parent;
    record.arrival = arrival;
    record.state = reopened ? NodeState::kReopened : NodeState::kOpen;
    ++generated_;
    open_.push(weighted_ ? weighted_key(cost, rest, reopened) : cost + rest, node);
  }

  /// Calls `expand(node, cost, arrival)` on up to `work_budget` nodes, best first.
  template <class Expand>
  pf_status advance(uint64_t work_budget, Expand expand) {
    while (status_ == PF_IN_PROGRESS) {
      if (open_.empty()) return status_ = PF_NO_PATH;
      if (work_budget == 0) break;
      const Vertex node = open_.pop().node;
      SearchNode& record = nodes_[node];
      if (record.state == NodeState::kClosed) continue;
      if (node == goal_) return status_ = PF_OK;
      record.state = NodeState::kClosed;
      --work_budget;
      ++expanded_;
      expand(node, record.cost, record.arrival);
    }
    return status_;
  }

  /// Calls `visit(node, record)` for each node of the path found, from the goal back to the start.
  template <class Visit>
  void walk_back(Visit visit) const {
    for (Vertex node = goal_; node != kNoVertex; node = nodes_[node].parent) {
      visit(node, nodes_[node]);
    }
  }

  /// The cost of the path found. `arc_cost(node, record)` prices the way from a node's parent.
  template <class ArcCost>
  Cost path_cost(ArcCost arc_cost) const {
    if (!weighted_) return nodes_[goal_].cost;
    // A node on the path may have become cheaper since its successors were priced.
    Cost total = 0;
    walk_back([&](Vertex node, const SearchNode& record) {
      if (record.parent != kNoVertex) total += arc_cost(node, record);
    });
    return total;
  }

  const NodeTable& nodes() const { return nodes_; }
  uint64_t expanded() const { return expanded_; }
  uint64_t generated() const { return generated_; }

 private:
  // Pruning by the direction of arrival keeps the weight's bound only if closed nodes reopen. They
  // wait as long as that bound allows, so few are expanded twice.
  Cost weighted_key(Cost cost, Cost rest, bool reopened) const {
    const auto inflate = [&](Cost part) {
      return static_cast<Cost>(std::min(static_cast<double>(part) * weight_, double{kNoCost}));
    };
    return reopened ? inflate(cost + rest) : cost + inflate(rest);
  }

  NodeTable nodes_;
  OpenList open_;
  Vertex goal_ = kNoVertex;
  double weight_ = 1;
  bool weighted_ = false;
  pf_status status_ = PF_NO_PATH;
  uint64_t expanded_ = 0;
  uint64_t generated_ = 0;
};

}  // namespace pf::rt
