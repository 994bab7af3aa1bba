#pragma once

#include "runtime/grid/hpa/cost_field.hpp"
#include "runtime/grid/hpa/doors.hpp"

namespace pf::rt {

/// Builds clusters one at a time, for the compiler and for worlds. One object serves one thread.
class ClusterBuilder {
 public:
  [[nodiscard]] bool allocate(const pf_allocator& allocator, int32_t cluster_size);

  /// The words of a `Cluster`, valid until the next call; empty if memory ran out. `hpa` must
  /// hold the cluster's children, built from the same `grid`.
  std::span<const uint16_t> build(const GridView& grid, const HpaView& hpa, ClusterId id);

 private:
  void set_cost(size_t from, size_t to, Cost cost);
  void join_by_cells(const GridView& grid, const Rectangle& cells);
  bool join_by_children(const HpaView& hpa, ClusterId id);
  bool number_nodes(const HpaView& hpa, ClusterId id);
  void close_over_nodes();

  CostField field_;
  GrowingList<DoorKey> doors_;
  GrowingList<uint16_t> words_;
  GrowingList<DoorKey> nodes_;     ///< The cluster's doors, then the other doors of its children.
  GrowingList<uint32_t> node_of_;  ///< For each door of each child in turn.
  GrowingList<float> between_;     ///< The cost from each node to each.
};

}  // namespace pf::rt
