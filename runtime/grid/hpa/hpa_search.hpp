// Botea, Müller and Schaeffer, "Near optimal hierarchical path-finding" (2004).
#pragma once

#include "runtime/grid/hpa/door_search.hpp"
#include "runtime/grid/hpa/path_refiner.hpp"

namespace pf::rt {

/// Finds nearly cheapest paths through a hierarchy. One object serves one thread.
class HpaSearch {
 public:
  /// For hierarchies with this layout, on grids with up to `link_count` links. A `node_capacity`
  /// of zero is enough for any query after any edits; another bounds both doors and waypoints.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, const ClusterLayout& layout,
                              size_t link_count, size_t node_capacity);

  /// Plans, and refines the whole path. Returns as `plan` and `refine_leg` do, but never
  /// PF_IN_PROGRESS.
  pf_status find_path(const GridView& grid, const HpaView& hpa, Cell start, Cell goal);

  /// Chooses the doors between two open cells. Until the path has been read, this object must not
  /// move and what `grid` and `hpa` point to must not change.
  /// Returns PF_OK, PF_NO_PATH or PF_OUT_OF_NODES.
  pf_status plan(const GridView& grid, const HpaView& hpa, Cell start, Cell goal);

  /// After `plan`, adds at least one segment to `waypoints()` and returns PF_IN_PROGRESS, or
  /// completes them and returns PF_OK. The legs add up to the path that `find_path` gives.
  /// Fails with PF_OUT_OF_NODES, or PF_DAMAGED if the hierarchy does not fit the grid.
  pf_status refine_leg();

  /// Those refined so far, from the start. On a uniform grid each sees the next; with terrain
  /// they are the turning points of the steps.
  std::span<const Cell> waypoints() const { return refiner_.path().settled_points(); }
  /// The link that leads to each waypoint, or `kNoLink`.
  std::span<const uint32_t> link_ids() const { return refiner_.path().settled_link_ids(); }
  /// Of the waypoints so far, in the grid's units.
  Cost cost() const;

  /// Doors, in planning and in refining. Cells are not counted.
  uint64_t expanded() const { return doors_.expanded(); }
  uint64_t generated() const { return doors_.generated(); }

 private:
  bool walks_straight_to(Cell cell) const;
  Cost planned_steps() const;
  void search_cells_if_near(Cell goal);
  bool needs_wider_search(ClusterId id) const;
  pf_status refine(const Hop& hop);

  GridView grid_;
  HpaView hpa_;
  DoorSearch doors_;
  PathRefiner refiner_;
  List<Hop> hops_;           ///< The next is last.
  size_t hops_allowed_ = 0;  ///< Only false costs could use these up.
  pf_status status_ = PF_NO_PATH;
};

}  // namespace pf::rt
