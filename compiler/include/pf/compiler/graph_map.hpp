#pragma once

#include <cstdint>
#include <vector>

namespace pf::compiler {

/// A directed graph. Loops, parallel arcs and zero weights are allowed.
struct GraphMap {
  struct Arc {
    uint32_t from, to;  ///< Counted from zero.
    uint64_t weight;
  };
  struct Point {
    int32_t x, y;
  };

  uint32_t node_count = 0;
  std::vector<Arc> arcs;
  std::vector<Point> points;  ///< The coordinates of every node, or empty.
  uint32_t first_node = 0;    ///< What the source calls node zero.
};

}  // namespace pf::compiler
