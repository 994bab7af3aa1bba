#pragma once

#include "runtime/hpa/cost_field.hpp"
#include "runtime/hpa/door_queue.hpp"
#include "runtime/search/grid_estimate.hpp"

namespace pf::rt {

/// A part of a path that has yet to be refined: across a cluster, or along a link.
struct Hop {
  Cell to;
  ClusterId cluster;
  const GridLink* link;  ///< Null unless the hop takes one.
};

/// A* from door to door. Each search pushes the hops that it finds, the first one last.
class DoorSearch {
 public:
  [[nodiscard]] bool allocate(const pf_allocator& allocator, const ClusterLayout& layout,
                              size_t node_capacity);

  /// Both must outlive the searches. Restarts the counters.
  void attach(const GridView& grid, const HpaView& hpa);

  /// Crosses the map by the largest clusters that keep clear of `start` and `goal`.
  pf_status cross_map(Cell start, Cell goal, List<Hop>& hops);
  /// Crosses a cluster by its children, from one of its doors to another.
  pf_status cross_cluster(ClusterId id, Cell start, Cell goal, List<Hop>& hops);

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
  GridEstimate estimate_;
  Cost estimate_scale_ = 0;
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
