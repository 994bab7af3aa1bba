#pragma once

#include <cstdint>

namespace pf::rt {

/// A path cost in the integer units of its map.
using Cost = uint64_t;
/// Above every real cost, and small enough that a sum of three cannot wrap.
inline constexpr Cost kNoCost = Cost{1} << 62;

/// A vertex of a lowered graph, or a node of a search.
using Vertex = uint32_t;
inline constexpr Vertex kNoVertex = UINT32_MAX;

/// Forward follows arcs; backward runs against them.
enum Side : uint8_t { kForward, kBackward };
constexpr Side opposite(Side side) { return side == kForward ? kBackward : kForward; }

/// Ties a query point to a vertex of the graph.
struct Anchor {
  Vertex vertex;
  Cost cost;
};

}  // namespace pf::rt
