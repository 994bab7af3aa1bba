#pragma once

#include "runtime/grid/hpa/cost_field.hpp"
#include "runtime/grid/hpa/door_queue.hpp"
#include "runtime/grid/search/grid_heuristic.hpp"

namespace pf::rt {

/// A part of a path that has yet to be refined: across a cluster, or along a link.
struct Hop {
  Cell to;
  Cost cost;  ///< In fine units.
  ClusterId cluster;
  const GridLink* link;  ///< Null unless the hop takes one.
};

/// Above the true cost of a way that a search priced at `cost`, and above any estimate on the way.
/// Packed costs round down, estimates are weighted, and the dearest costs do not fit at all.
inline Cost at_most(Cost cost) {
  return cost < unpack_cost(UINT16_MAX) ? cost + cost / 32 : kNoCost;
}

/// A* from door to door. Each search pushes the hops that it finds, the first one last.
class DoorSearch {
 public:
  [[nodiscard]] bool allocate(const pf_allocator& allocator, const ClusterLayout& layout,
                              size_t node_capacity);

  /// Both must outlive the searches. Restarts the counters.
  void attach(const GridView& grid, const HpaView& hpa);

  /// Crosses the map by the largest clusters that keep clear of `start` and `goal`.
  pf_status cross_map(Cell start, Cell goal, List<Hop>& hops);
  /// Crosses the cluster of `hop` by its children.
  pf_status cross_cluster(Cell start, const Hop& hop, List<Hop>& hops);

  /// Of the last search that succeeded, in fine units.
  Cost cost() const { return cost_; }
  uint64_t expanded() const { return expanded_; }
  uint64_t generated() const { return generated_; }

 private:
  /// The door being expanded.
  struct Here {
    Cell cell;
    Vertex visit;
    Cost cost;
    uint8_t arrival;
  };

  template <class Expand>
  pf_status run(Cell start, Cell goal, List<Hop>& hops, Expand expand);
  bool push_hops(Vertex last, List<Hop>& hops) const;
  void offer(const Here& here, Cell cell, Cost cost, uint8_t arrival);
  void cross(const Here& here, ClusterId id);
  void leave_start(const Here& here);
  void expand_on_map(const Here& here, Cell goal);
  void keep_clear_of(Cell end, size_t which);
  ClusterId largest_clear_cluster(Cell place) const;

  const GridView* grid_ = nullptr;
  const HpaView* hpa_ = nullptr;
  GridHeuristic estimate_;
  Cost estimate_scale_ = 0;
  Cost ceiling_ = kNoCost;  ///< The way sought is known to cost less.
  /// For each level, the columns and rows of clusters too near the start, and the goal.
  std::array<std::array<Rectangle, 2>, kMostHpaLevels> near_{};
  DoorQueue queue_;
  CostField start_field_;
  CostField goal_field_;
  Cost cost_ = 0;
  uint64_t expanded_ = 0;
  uint64_t generated_ = 0;
};

}  // namespace pf::rt
