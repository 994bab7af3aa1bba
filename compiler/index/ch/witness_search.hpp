#pragma once

#include <utility>

#include "compiler/base/node_heap.hpp"
#include "compiler/index/ch/contract.hpp"

namespace pf::compiler {

/// A vertex with more edges than this on one side is crowded. Nothing may take time in the square
/// of its degree until it is about to be contracted, when most of its neighbours have gone.
inline constexpr size_t kCrowdedDegree = 256;

struct Shortcut {
  Vertex tail;
  Edge edge;
};

/// Looks for witnesses: paths between a vertex's neighbours that avoid it and cost no more, and so
/// make a shortcut needless.
class WitnessSearch {
 public:
  /// `leaving` marks the vertices that may be contracted in this round.
  WitnessSearch(const EdgeLists& graph, const std::vector<uint8_t>& leaving);

  /// Appends the shortcuts that start with `entry`, an edge into `vertex`. On a symmetric graph
  /// each pair of neighbours is tried once. The search gives up after `patience` vertices, which
  /// may add needless shortcuts but never loses a needed one.
  void find_shortcuts(Vertex vertex, const Edge& entry, uint32_t patience,
                      std::vector<Shortcut>& shortcuts);

  /// The work done since the last call.
  uint64_t take_work() { return std::exchange(work_, 0); }

 private:
  /// Twice a path's cost, plus one if it passes a vertex that may be contracted in this round. Such
  /// a path is then a witness only when it is strictly cheaper.
  using Key = Cost;

  void search(Vertex vertex, Vertex source, uint32_t patience);
  void relax(Vertex head, Key offer);
  void relax_targets(Vertex tail, Key key);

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
  uint64_t work_ = 0;
};

}  // namespace pf::compiler
