// A* upwards from both ends. A template, so that each kind of map has its heuristic inlined.
#pragma once

#include <optional>

#include "runtime/base/vectors.hpp"
#include "runtime/core/ch/ch_search.hpp"

namespace pf::rt {

/// Lists in `room` the arcs from `rank` that lower the cost of their head, unless it stalls.
inline std::optional<std::span<const uint32_t>> gaining_arcs(const ContractionHierarchy& ch,
                                                             Side side, const Cost* costs,
                                                             Rank rank, uint32_t* room) {
  const Cost cost = costs[rank];
  const bool symmetric = ch.side_count == 1;
  if (!symmetric && ch.stalls(side, costs, rank, cost)) return std::nullopt;
  // On a symmetric graph the same arcs lead down, so one pass answers both questions.
  const Cost stall_below = symmetric ? cost : 0;
  size_t count = 0;
  for (auto [arc, end] = ch.arcs(side, rank); arc < end; ++arc) {
    const Cost known = costs[ch.head[arc]];
    const Cost length = ch.cost[arc];
    if (known + length < stall_below) return std::nullopt;
    room[count] = arc;
    count += cost + length < known ? 1 : 0;
  }
  return std::span<const uint32_t>(room, count);
}

template <class Heuristic>
Cost ChSearch::find_guided(Anchors sources, Anchors targets, Cost bound, Heuristic heuristic) {
  // Copies, which no store in the loops can alias.
  const ContractionHierarchy ch = *ch_;
  Rank peak = 0;
  uint32_t used = 0;
  Slot* const slots = slots_.data();
  const std::array by_landmarks{LandmarkBound(ch.landmarks, ch.rank_of, targets),
                                LandmarkBound(ch.landmarks, ch.rank_of, sources)};
  const auto relax = [&](Side side, Rank rank, Cost cost, uint64_t how) {
    const Cost key =
        cost + std::max(by_landmarks[side](rank), heuristic(side, ch.vertex_at.id(rank)));
    if (key >= bound) return;
    const bool first = std::exchange(costs_[side][rank], cost) == kNoCost;
    const uint32_t slot = slot_of_[side][rank] = choose(first, used, slot_of_[side][rank]);
    used += first ? 1 : 0;
    arrivals_[side][rank] = how;
    slots[slot] = {key, rank, side};
    open_.push_or_lower(slot, key);
    const Cost through = cost + costs_[opposite(side)][rank];
    peak = choose(through < bound, rank, peak);
    bound = std::min(bound, through);
  };

  expanded_ = generated_ = 0;
  for (const Side side : {kForward, kBackward}) {
    for (const Anchor& anchor : side == kForward ? sources : targets) {
      const Rank rank = ch.rank_of.id(anchor.vertex);
      if (anchor.cost < costs_[side][rank]) relax(side, rank, anchor.cost, kFromAnchor);
    }
  }
  // Each rank is taken from the queue a turn early, so that its arcs load during the turn before.
  uint32_t next = 0;
  for (bool has_next = false; has_next || open_.pop(used, bound, next);) {
    const auto [key, rank, side] = slots[next];
    has_next = open_.pop(used, bound, next);
    prefetch(ch.head.bytes + ch.head.stride * ch.arcs(slots[next].side, slots[next].rank).begin);
    if (key >= bound) continue;
    const Cost cost = costs_[side][rank];
    const auto gains = gaining_arcs(ch, side, costs_[side].data(), rank, gains_.data());
    if (!gains) continue;
    for (const uint32_t arc : *gains)
      relax(side, ch.head.id(arc), cost + ch.cost[arc], arrival(rank, arc));
    ++expanded_;
    generated_ += gains->size();
  }
  for (const Slot& slot : std::span(slots_.data(), used)) costs_[slot.side][slot.rank] = kNoCost;
  open_.clear(used);
  peak_ = peak;
  return bound;
}

}  // namespace pf::rt
