#include "runtime/core/ch/ch_search.hpp"

#include "runtime/base/vectors.hpp"

namespace pf::rt {

bool ChSearch::allocate(const QueryOptions& options, const ContractionHierarchy& ch,
                        bool has_close_heuristic) {
  const pf_allocator& allocator = options.allocator;
  always_guided_ = !ch.landmarks.by_rank.empty() ||
                   (has_close_heuristic && ContractionHierarchy::is_dense(ch.first_arc));
  const bool guided = always_guided_ || options.methods.any([](const MethodTraits& method) {
    return method.family == Family::kCh && method.guided;
  });
  ch_ = &ch;
  const uint32_t count = ch.vertex_count;
  const size_t guided_count = guided ? count : 0;
  for (const Side side : {kForward, kBackward}) {
    if (!costs_[side].allocate(allocator, count, kNoCost) ||
        !arrivals_[side].allocate(allocator, count) ||
        !slot_of_[side].allocate(allocator, guided_count, 0)) {
      return false;
    }
  }
  return queue_.allocate(allocator, count) && reached_.allocate(allocator, count) &&
         open_.allocate(allocator, 2 * guided_count) &&
         slots_.allocate(allocator, 2 * guided_count) && gains_.allocate(allocator, guided_count) &&
         legs_.allocate(allocator, count);
}

// Arcs only lead up, so a rank's cost is final when its turn comes. `visit(rank, cost, stalls)`
// says whether to climb on from it.
template <class Visit>
void ChSearch::sweep(Side side, Anchors anchors, Visit visit) {
  // A copy, which no store in the loops can alias.
  const ContractionHierarchy ch = *ch_;
  Cost* const costs = costs_[side].data();
  uint64_t* const arrivals = arrivals_[side].data();
  for (const Anchor& anchor : anchors) {
    const Rank rank = ch.rank_of.id(anchor.vertex);
    costs[rank] = std::min(costs[rank], anchor.cost);
    arrivals[rank] = kFromAnchor;
    queue_.add(rank);
  }
  queue_.drain([&](Rank rank) {
    const Cost cost = costs[rank];
    if (!visit(rank, cost, [&] { return ch.stalls(side, costs, rank, cost); })) return;
    const auto [begin, end] = ch.arcs(side, rank);
    for (uint32_t arc = begin; arc < end; ++arc) {
      const Rank head = ch.head.id(arc);
      const Cost offer = cost + ch.cost[arc];
      const Cost known = costs[head];
      arrivals[head] = choose(offer < known, arrival(rank, arc), arrivals[head]);
      costs[head] = std::min(known, offer);
      queue_.add(head);
    }
    ++expanded_;
    generated_ += end - begin;
  });
}

Cost ChSearch::find_by_sweeps(Anchors sources, Anchors targets, Cost bound) {
  expanded_ = generated_ = 0;
  return with_bit_instructions([&, best = bound]() mutable {
    sweep(kForward, sources, [&](Rank rank, Cost cost, auto stalls) {
      reached_.push(rank);
      return cost < best && !stalls();
    });
    sweep(kBackward, targets, [&](Rank rank, Cost cost, auto stalls) {
      const Cost through = costs_[kForward][rank] + std::exchange(costs_[kBackward][rank], kNoCost);
      peak_ = choose(through < best, rank, peak_);
      best = std::min(best, through);
      return cost < best && !stalls();
    });
    for (const Rank rank : reached_) costs_[kForward][rank] = kNoCost;
    reached_.clear();
    return best;
  });
}

void ChSearch::list_hubs(Side side, Anchors anchors, List<HubCost>& hubs) {
  hubs.clear();
  sweep(side, anchors, [&](Rank rank, Cost cost, auto stalls) {
    costs_[side][rank] = kNoCost;
    if (cost >= kNoCost || stalls()) return false;
    hubs.push({rank, cost});
    return true;
  });
}

// Appends the vertices after the leg's start.
bool ChSearch::unpack_leg(Leg leg, List<Vertex>& path) {
  const ContractionHierarchy& ch = *ch_;
  legs_.clear();
  for (;;) {
    while (const Vertex skipped = ch.skipped.id(leg.arc)) {
      const uint32_t lower = ch.to_lower.id(leg.arc);
      const uint32_t higher = ch.to_higher.id(leg.arc);
      if (!legs_.try_push({choose(leg.upward, higher, lower), true, leg.end})) return false;
      leg = {choose(leg.upward, lower, higher), false, skipped - 1};
    }
    if (!path.try_push(leg.end)) return false;
    if (legs_.empty()) return true;
    leg = legs_.pop();
  }
}

bool ChSearch::unpack(List<Vertex>& path) {
  const auto descend = [&](Side side) {
    for (uint64_t step = arrivals_[side][peak_]; step != kFromAnchor;
         step = arrivals_[side][step >> 32]) {
      const Leg leg{static_cast<uint32_t>(step), false, ch_->vertex_at.id(step >> 32)};
      if (!unpack_leg(leg, path)) return false;
    }
    return true;
  };
  path.clear();
  if (!path.try_push(ch_->vertex_at.id(peak_)) || !descend(kForward)) return false;
  std::reverse(path.begin(), path.end());
  return descend(kBackward);
}

}  // namespace pf::rt
