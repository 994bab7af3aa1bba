// Estimates highway dimension, which is low when a few states lie on all the long best paths of any
// area, as bridges and doorways do. At each of three scales it greedily finds a set of states that
// hits every sampled path of that scale. The result is the most of those states in a ball around
// any one root.
//
// This is Algorithm 1 of Lous, "The Influence of Graph Metrics on the Performance of Pathfinding
// Algorithms", after Abraham and others, "Highway Dimension and Provably Efficient Shortest Path
// Algorithms".
#pragma once

#include "tools/analysis/state_space.hpp"

namespace pf::compiler {

/// Takes what it needs from one tree at a time, so memory does not grow by a tree for each root.
class HighwayEstimate {
 public:
  /// `least_arc` is the cost of the map's cheapest arc.
  HighwayEstimate(const StateSpace& space, Cost least_arc, size_t root_count);

  /// Threads may add different roots at once.
  void add_tree(size_t root, const PathTree& tree, Random& random);
  uint32_t finish() const;

 private:
  struct Path {
    std::vector<Vertex> states;
    Cost witness;  ///< The cost of the path with one more arc at each end.
  };
  struct Root {
    std::vector<Path> paths;
    std::vector<Vertex> near;  ///< The states in the root's ball at the smallest scale.
    std::vector<bool> reached;
    Cost farthest = 0;
  };

  Cost dearest_arc(Vertex state) const;
  std::vector<Vertex> smallest_ball(const PathTree& tree) const;
  std::vector<Vertex> hubs_at(double scale) const;

  const StateSpace& space_;
  double smallest_scale_;
  std::vector<Root> roots_;
};

}  // namespace pf::compiler
