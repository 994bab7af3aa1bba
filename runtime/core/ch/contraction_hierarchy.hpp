// The contraction hierarchy of an artifact, read in place. ch_search.hpp explains how a query uses
// it.
#pragma once

#include <algorithm>
#include <span>

#include "runtime/base/column.hpp"
#include "runtime/base/cost.hpp"
#include "runtime/core/ch/landmarks.hpp"

namespace pf::rt {

/// A vertex's place in the order of contraction.
using Rank = uint32_t;

/// Upward arcs by rank. A backward arc is listed at the vertex where it ends.
struct ContractionHierarchy {
  uint32_t vertex_count = 0;
  uint32_t side_count = 1;
  Column rank_of;
  Column vertex_at;
  std::span<const uint32_t> first_arc;
  Column head;
  Column cost;
  Column skipped;  ///< One more than the vertex that a shortcut skips; zero for other arcs.
  /// The halves of a shortcut: the arcs from the skipped vertex to its lower and its higher end.
  Column to_lower;
  Column to_higher;
  Landmarks landmarks;

  struct Arcs {
    uint32_t begin, end;
  };
  Arcs arcs(Side side, Rank rank) const {
    const size_t list = size_t{rank} * side_count + (side & (side_count - 1));
    return {first_arc[list], first_arc[list + 1]};
  }

  /// Whether searches spread so widely that guiding them spares more work than it adds.
  static bool is_dense(std::span<const uint32_t> first_arc) {
    return first_arc.back() > uint64_t{3} * (first_arc.size() - 1);
  }

  /// Whether a path that comes down to `rank` beats `own_cost`, so that no best path climbs it.
  bool stalls(Side side, const Cost* costs, Rank rank, Cost own_cost) const {
    Cost from_above = kNoCost;
    for (auto [arc, end] = arcs(opposite(side), rank); arc < end; ++arc)
      from_above = std::min(from_above, costs[head[arc]] + cost[arc]);
    return from_above < own_cost;
  }
};

}  // namespace pf::rt
