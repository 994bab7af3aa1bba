// Turns the meeting that a Planner found into hops. Matrices are rounded, so each step takes the
// least sum rather than looking for an equal one.
#include "runtime/core/hpa/planner.hpp"

namespace pf::rt {
namespace {

struct Least {
  size_t index;
  PlanCost cost;
};

// Packing the index under the cost's bits avoids a branch that no predictor could learn.
template <class CostOf>
Least least_of(size_t count, CostOf cost_of) {
  uint64_t least = uint64_t{std::bit_cast<uint32_t>(kNoWay)} << 32;
  for (size_t index = 0; index < count; ++index)
    least = std::min(least, uint64_t{std::bit_cast<uint32_t>(cost_of(index))} << 32 | index);
  return {static_cast<uint32_t>(least),
          std::bit_cast<PlanCost>(static_cast<uint32_t>(least >> 32))};
}

}  // namespace

void Planner::add_hop(ClusterId leaf, uint32_t exit) {
  overflowed_ |= !hops_.try_push({tree_->node(leaf).second, exit});
}

// The best way between two entrances of a cut may cross it many times. It is found by A* from the
// far end, with `along` as a heuristic that is perfect but for rounding.
void Planner::follow_cut(ClusterId id, size_t from, size_t to) {
  if (from == to) return;
  const Cluster cluster = tree_->cluster(id);
  const std::array halves{tree_->cluster(tree_->half(id, 0)), tree_->cluster(tree_->half(id, 1))};
  const auto direct = [&](size_t a, size_t b) {
    return std::min(halves[0].code(a, b), halves[1].code(a, b));
  };
  const CostCode* from_start = cluster.along + from * cluster.cut;
  PlanCost* rest = sums_.data() + tree_->node(id).depth * pitch_;
  uint32_t* next = nexts_.data() + tree_->node(id).depth * pitch_;
  next[from] = static_cast<uint32_t>(to);
  if (direct(from, to) > from_start[to]) {
    constexpr PlanCost kSettled = -1;
    std::fill_n(rest, cluster.cut, kNoWay);
    rest[to] = 0;
    for (size_t at = to; at != from;) {
      const PlanCost cost = std::exchange(rest[at], kSettled);
      const Least best = least_of(cluster.cut, [&](size_t other) {
        if (const PlanCost offered = decoded(direct(other, at)) + cost; offered < rest[other]) {
          rest[other] = offered;
          next[other] = static_cast<uint32_t>(at);
        }
        return rest[other] == kSettled ? kNoWay : rest[other] + decoded(from_start[other]);
      });
      at = best.cost < kNoWay ? best.index : from;
    }
  }
  for (size_t at = from; at != to; at = next[at]) {
    const size_t half = halves[1].code(at, next[at]) < halves[0].code(at, next[at]) ? 1 : 0;
    cross(tree_->half(id, half), at, next[at]);
  }
}

void Planner::leave_cut(ClusterId id, size_t on_cut, size_t to) {
  const Cluster cluster = tree_->cluster(id);
  const ClusterId half_id = tree_->half(id, cluster.half_of(to));
  const Cluster half = tree_->cluster(half_id);
  const size_t place = cluster.place_in_half(to);
  size_t last = on_cut;
  if (half.code(on_cut, place) > cluster.border[kForward][on_cut * cluster.count + to]) {
    last = least_of(cluster.cut, [&](size_t at) {
             return decoded(cluster.along[on_cut * cluster.cut + at]) + half.cost(at, place);
           }).index;
    follow_cut(id, on_cut, last);
  }
  cross(half_id, last, place);
}

void Planner::cross(ClusterId id, size_t from, size_t to) {
  const Cluster cluster = tree_->cluster(id);
  if (tree_->node(id).is_leaf) return add_hop(id, cluster.entrances[to].id);
  const ClusterId half_id = tree_->half(id, cluster.half_of(from));
  const Cluster half = tree_->cluster(half_id);
  const size_t place = cluster.place_in_half(from);
  const size_t exit = cluster.place_in_half(to);
  const CostCode* to_cut = half.inside + half.row_start(place);
  const CostCode whole_way = cluster.code(from, to);
  if (cluster.half_of(to) == cluster.half_of(from)) {
    if (half.code(place, exit) <= whole_way) return cross(half_id, place, exit);
  } else if (!cluster.directed) {
    // Most ways cross the cut once. Two short rows show that, where the search below reads a
    // column.
    const ClusterId far_id = tree_->half(id, cluster.half_of(to));
    const Cluster far = tree_->cluster(far_id);
    const CostCode* from_cut = far.inside + far.row_start(exit);
    const Least once = least_of(
        cluster.cut, [&](size_t at) { return decoded(to_cut[at]) + decoded(from_cut[at]); });
    if (encoded(once.cost) <= whole_way) {
      cross(half_id, place, once.index);
      return cross(far_id, once.index, exit);
    }
  }
  const size_t first =
      least_of(cluster.cut, [&](size_t at) {
        return decoded(to_cut[at]) + decoded(cluster.border[kForward][at * cluster.count + to]);
      }).index;
  cross(half_id, place, first);
  leave_cut(id, first, to);
}

void Planner::leave_start(uint32_t depth, size_t entrance) {
  const Climb& climb = climbs_[kForward];
  const ClusterId id = climb.clusters[depth];
  const Cluster cluster = tree_->cluster(id);
  if (depth == climb.leaf_depth) return add_hop(id, cluster.entrances[entrance].id);
  const PlanCost* below = costs_at(kForward, depth + 1);
  if (tree_->half(id, cluster.half_of(entrance)) == climb.clusters[depth + 1] &&
      below[cluster.place_in_half(entrance)] == costs_at(kForward, depth)[entrance]) {
    return leave_start(depth + 1, cluster.place_in_half(entrance));
  }
  const size_t first =
      least_of(cluster.cut, [&](size_t at) {
        return below[at] + decoded(cluster.border[kForward][at * cluster.count + entrance]);
      }).index;
  leave_start(depth + 1, first);
  leave_cut(id, first, entrance);
}

void Planner::reach_goal(uint32_t depth, size_t entrance) {
  const Climb& climb = climbs_[kBackward];
  const ClusterId id = climb.clusters[depth];
  if (depth == climb.leaf_depth) return add_hop(id, 0);
  const Cluster cluster = tree_->cluster(id);
  const ClusterId half_id = tree_->half(id, cluster.half_of(entrance));
  const size_t place = cluster.place_in_half(entrance);
  const PlanCost* below = costs_at(kBackward, depth + 1);
  if (half_id == climb.clusters[depth + 1] && below[place] == costs_at(kBackward, depth)[entrance])
    return reach_goal(depth + 1, place);
  const size_t last =
      least_of(cluster.cut, [&](size_t at) {
        return decoded(cluster.border[kBackward][at * cluster.count + entrance]) + below[at];
      }).index;
  const Cluster half = tree_->cluster(half_id);
  const size_t first =
      least_of(cluster.cut, [&](size_t at) {
        return half.cost(place, at) + decoded(cluster.along[at * cluster.cut + last]);
      }).index;
  cross(half_id, place, first);
  follow_cut(id, first, last);
  reach_goal(depth + 1, last);
}

// The tags lead back from the goal, so each part's hops are reversed, and then all of them.
void Planner::unpack_tops() {
  const auto add_reversed = [&](auto add_part) {
    const size_t first = hops_.size();
    add_part();
    std::reverse(hops_.begin() + first, hops_.end());
  };
  ClusterId top = climbs_[kBackward].clusters[0];
  size_t at = meeting_.entrance;
  add_reversed([&] { reach_goal(0, at); });
  for (uint32_t tag = 0; (tag = top_tags_[tops_[top].first + at]) != kFromStart;) {
    if (tag == kFromBeyond || tag == kFresh) {
      const Entrance shared = tree_->cluster(top).entrances[at];
      at = place_beyond(top, at);
      top = ClusterTree::beyond(top, shared);
    } else {
      add_reversed([&] { cross(top, tag, at); });
      at = tag;
    }
  }
  add_reversed([&] { leave_start(0, at); });
  std::ranges::reverse(hops_);
}

void Planner::unpack() {
  const Climb& start = climbs_[kForward];
  if (meeting_.where == Meeting::kInLeaf) return add_hop(start.clusters[start.leaf_depth], 0);
  if (meeting_.where == Meeting::kOnTop) return unpack_tops();
  const ClusterId id = start.clusters[meeting_.depth - 1];
  const Cluster cluster = tree_->cluster(id);
  const PlanCost* from_start = costs_at(kForward, meeting_.depth);
  const size_t first =
      least_of(cluster.cut, [&](size_t at) {
        return from_start[at] + decoded(cluster.along[at * cluster.cut + meeting_.entrance]);
      }).index;
  leave_start(meeting_.depth, first);
  follow_cut(id, first, meeting_.entrance);
  reach_goal(meeting_.depth, meeting_.entrance);
}

}  // namespace pf::rt
