#include "runtime/core/hpa/planner.hpp"

namespace pf::rt {

bool Planner::allocate(const pf_allocator& allocator, const ClusterTree& tree, Limits limits) {
  tree_ = &tree;
  math_ = &min_plus();
  pitch_ = padded(limits.in_cluster) + kRowSlack;
  const size_t rows = limits.depth + 1;
  const size_t on_top = 2 * limits.on_top + limits.tops * kRowSlack;
  return climb_costs_.allocate(allocator, 2 * rows * pitch_) &&
         sums_.allocate(allocator, rows * pitch_) && nexts_.allocate(allocator, rows * pitch_) &&
         tops_.allocate(allocator, limits.clusters, {}) &&
         touched_.allocate(allocator, limits.tops) && top_costs_.allocate(allocator, on_top) &&
         top_bounds_.allocate(allocator, on_top) && top_tags_.allocate(allocator, on_top) &&
         open_.allocate(allocator, limits.clusters) && hops_.allocate(allocator, limits.hops);
}

std::span<PlanCost> Planner::place_end(Side side, ClusterId leaf) {
  Climb& climb = climbs_[side];
  climb.depth = climb.leaf_depth = tree_->node(leaf).depth;
  for (ClusterId id = leaf; id != kNoCluster; id = tree_->node(id).parent) {
    climb.clusters[tree_->node(id).depth] = id;
    prefetch(tree_->node(id).block);
  }
  return {costs_at(side, climb.depth), tree_->cluster(leaf).count};
}

PlanCost Planner::climb_to(Side side, uint32_t depth) {
  Climb& climb = climbs_[side];
  for (; climb.depth > depth; --climb.depth) {
    const ClusterId id = climb.clusters[climb.depth - 1];
    const Cluster cluster = tree_->cluster(id);
    const size_t half = climb.clusters[climb.depth] == id + 1 ? 0 : 1;
    const PlanCost* from = costs_at(side, climb.depth);
    PlanCost* to = costs_at(side, climb.depth - 1);
    std::fill_n(to + cluster.count / kRowSlack * kRowSlack, kRowSlack, kNoWay);
    // The other half's entrances read kNoWay from a spare place, which needs no branch.
    const size_t spare = pitch_ - 1;
    costs_at(side, climb.depth)[spare] = kNoWay;
    for (size_t at = 0; at < cluster.count; ++at)
      to[at] = from[choose(cluster.half_of(at) == half, cluster.place_in_half(at), spare)];
    math_->product(from, cluster.cut, cluster.border[side], cluster.count, cluster.count, to);
    expanded_ += cluster.cut;
    generated_ += cluster.count;
  }
  const PlanCost* costs = costs_at(side, depth);
  auto least = std::bit_cast<uint32_t>(kNoWay);
  for (size_t at = 0, count = tree_->cluster(climb.clusters[depth]).count; at < count; ++at)
    least = std::min(least, std::bit_cast<uint32_t>(costs[at]));
  return std::bit_cast<PlanCost>(least);
}

void Planner::meet_on_cuts() {
  const auto& [start, goal] = climbs_;
  uint32_t depth = 0;
  while (depth < std::min(start.leaf_depth, goal.leaf_depth) &&
         start.clusters[depth] == goal.clusters[depth]) {
    ++depth;
  }
  // A path that leaves both ends' clusters costs at least what it takes to get to their borders.
  for (; depth > 0 && climb_to(kForward, depth) + climb_to(kBackward, depth) < meeting_.cost;
       --depth) {
    const Cluster cluster = tree_->cluster(start.clusters[depth - 1]);
    const PlanCost* to_goal = costs_at(kBackward, depth);
    std::fill_n(sums_.data(), padded(cluster.cut), kNoWay);
    math_->product(costs_at(kForward, depth), cluster.cut, cluster.along, cluster.cut, cluster.cut,
                   sums_.data());
    expanded_ += cluster.cut;
    for (size_t at = 0; at < cluster.cut; ++at) {
      if (const PlanCost cost = sums_[at] + to_goal[at]; cost < meeting_.cost)
        meeting_ = {Meeting::kOnCut, cost, depth, at};
    }
  }
}

Planner::TopState& Planner::touch_top(ClusterId top) {
  TopState& state = tops_[top];
  if (state.first == UINT32_MAX) {
    const size_t room = padded(tree_->cluster(top).count);
    state.first = static_cast<uint32_t>(top_costs_.size());
    top_costs_.resize(state.first + room);
    std::fill_n(top_costs_.data() + state.first, room, kNoWay);
    std::fill_n(top_tags_.data() + state.first, room, kFromStart);
    touched_.push(top);
  }
  return state;
}

size_t Planner::place_beyond(ClusterId top, size_t entrance) const {
  const Entrance shared = tree_->cluster(top).entrances[entrance];
  const Cluster beyond = tree_->cluster(ClusterTree::beyond(top, shared));
  return static_cast<size_t>(
      std::lower_bound(beyond.entrances, beyond.entrances + beyond.count, shared) -
      beyond.entrances);
}

// Hands a top cluster's costs to its neighbours, and queues those that they improve.
void Planner::pass_on(ClusterId top, Heuristic heuristic) {
  const Cluster cluster = tree_->cluster(top);
  const PlanCost* costs = top_costs_.data() + tops_[top].first;
  for (size_t at = 0; at < cluster.count;) {
    const uint32_t rank = cluster.entrances[at].rank;
    const ClusterId beyond = ClusterTree::beyond(top, cluster.entrances[at]);
    TopState& state = touch_top(beyond);
    PlanCost key = kNoWay;
    for (size_t there = state.first + place_beyond(top, at);
         at < cluster.count && cluster.entrances[at].rank == rank; ++at, ++there) {
      if (costs[at] >= top_costs_[there]) continue;
      top_bounds_[there] = heuristic.from(heuristic.context, cluster.entrances[at].id);
      const PlanCost through = costs[at] + top_bounds_[there];
      if (through >= meeting_.cost) continue;
      top_costs_[there] = costs[at];
      top_tags_[there] = kFresh;
      key = std::min(key, through);
      ++generated_;
    }
    if (key < kNoWay && std::bit_cast<uint32_t>(key) < state.key)
      open_.push_or_lower(beyond, state.key = std::bit_cast<uint32_t>(key));
  }
}

void Planner::search_tops(Heuristic heuristic) {
  for (const ClusterId top : touched_) tops_[top] = {};
  touched_.clear();
  top_costs_.clear();
  open_.clear();
  const ClusterId first = climbs_[kForward].clusters[0];
  const ClusterId last = climbs_[kBackward].clusters[0];
  std::copy_n(costs_at(kForward, 0), tree_->cluster(first).count,
              top_costs_.data() + touch_top(first).first);
  pass_on(first, heuristic);

  while (!open_.empty() && open_.top().key < std::bit_cast<uint32_t>(meeting_.cost)) {
    const ClusterId top = open_.pop().node;
    const Cluster cluster = tree_->cluster(top);
    tops_[top].key = UINT32_MAX;
    PlanCost* costs = top_costs_.data() + tops_[top].first;
    uint32_t* tags = top_tags_.data() + tops_[top].first;
    // The goal's climb already covers every way within its own top cluster.
    for (size_t at = 0; at < cluster.count && top == last; ++at) {
      const PlanCost cost = costs[at] + costs_at(kBackward, 0)[at];
      if (tags[at] == kFresh && cost < meeting_.cost) meeting_ = {Meeting::kOnTop, cost, 0, at};
    }
    for (uint32_t at = 0; at < cluster.count; ++at) {
      if (tags[at] != kFresh) continue;
      tags[at] = kFromBeyond;
      if (costs[at] + top_bounds_[tops_[top].first + at] >= meeting_.cost) continue;
      math_->relax(costs[at], cluster.inside + cluster.row_start(at), cluster.count, at, costs,
                   tags);
      ++expanded_;
    }
    pass_on(top, heuristic);
  }
}

pf_status Planner::plan(PlanCost within_leaf, Heuristic heuristic) {
  meeting_ = {.cost = within_leaf};
  expanded_ = generated_ = 0;
  meet_on_cuts();
  const bool stopped_early = climbs_[kForward].clusters[0] == climbs_[kBackward].clusters[0] &&
                             climbs_[kForward].depth > 1;
  if (!stopped_early && climb_to(kForward, 0) + climb_to(kBackward, 0) < meeting_.cost)
    search_tops(heuristic);
  if (meeting_.cost >= kNoWay) return PF_NO_PATH;
  hops_.clear();
  overflowed_ = false;
  unpack();
  return overflowed_ ? PF_OUT_OF_NODES : PF_OK;
}

}  // namespace pf::rt
