#pragma once

#include "compiler/base/node_heap.hpp"
#include "compiler/index/hierarchy/contract.hpp"

namespace pf::compiler {

struct Shortcut {
  Vertex tail;
  Edge edge;
};

/// Looks for paths that make a shortcut needless.
class WitnessSearch {
 public:
  /// `leaving` marks the vertices that may be contracted in this round.
  WitnessSearch(const EdgeLists& graph, const std::vector<uint8_t>& leaving);

  /// Appends the shortcuts that start with `entry`, an edge into `vertex`. On a symmetric graph
  /// each pair of neighbours is tried once. Giving up after `patience` vertices only adds more.
  void find_shortcuts(Vertex vertex, const Edge& entry, uint32_t patience,
                      std::vector<Shortcut>& shortcuts);

 private:
  /// Twice the cost, plus one if the path is good only when strictly cheaper.
  using Key = Cost;

  void search(Vertex vertex, Vertex source, uint32_t patience);

  const EdgeLists& graph_;
  const std::vector<uint8_t>& leaving_;
  NodeHeap heap_;
  std::vector<Key> keys_;
  std::vector<Vertex> reached_;
  struct Target {
    Key key;
    const Edge* exit;
  };
  std::vector<Target> targets_;  ///< Cheapest first.
};

}  // namespace pf::compiler
