#pragma once

#include <cmath>
#include <span>

#include "runtime/base/cost.hpp"

namespace pf::rt {

struct Coordinate {
  int32_t x, y;
};

/// Keeps a heuristic across the whole range of coordinates within a Cost.
inline constexpr double kMaxCostPerUnit = 0x1p26;

/// Where a graph's vertices lie, for searches guided by a straight-line heuristic.
struct Coordinates {
  std::span<const Coordinate> points;  ///< Empty if the graph has none.
  /// No arc costs less than this times its length, with a margin for rounding.
  double cost_per_unit = 0;

  /// Never above the cost of a path between the two.
  Cost heuristic(Vertex from, Vertex to) const {
    if (points.empty()) return 0;
    return static_cast<Cost>(cost_per_unit * length(points[from], points[to]));
  }

  static double length(Coordinate a, Coordinate b) {
    const double dx = static_cast<double>(a.x) - b.x;
    const double dy = static_cast<double>(a.y) - b.y;
    return std::sqrt(dx * dx + dy * dy);
  }
};

}  // namespace pf::rt
