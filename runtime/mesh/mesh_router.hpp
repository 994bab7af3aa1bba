#pragma once

#include "runtime/mesh/index_search.hpp"
#include "runtime/mesh/reach.hpp"
#include "runtime/mesh/sight.hpp"

namespace pf::rt {

struct MeshRouterOptions {
  uint32_t methods = 1;        ///< The bits of the methods that will be run.
  bool in_world = false;       ///< Whether it will be given an overlay.
  uint32_t node_capacity = 0;  ///< For Polyanya; zero picks one by the mesh's size.

  static constexpr uint32_t bit(MeshMethod method) { return 1U << static_cast<int>(method); }
};

struct MeshTrip {
  pf_position start, goal;
  MeshMethod method = MeshMethod::kAuto;
  bool closest = false;   ///< If the goal cannot be reached, go as near as possible: PF_PARTIAL.
  bool step_out = false;  ///< If the start is blocked, start from the nearest walkable point.
};

/// One thread's queries on one agent's mesh. Positions and costs are in the source's units.
class MeshRouter {
 public:
  /// `mesh` must outlive this. PF_UNSUPPORTED_METHOD if it lacks the index for a method.
  [[nodiscard]] pf_status allocate(const pf_allocator& allocator, const BakedMesh& mesh,
                                   const MeshRouterOptions& options);

  /// Later queries see these changes. Where they spoil the baked path, `kAuto` searches online
  /// and the other indexed methods give PF_STALE_INDEX.
  void set_overlay(const MeshOverlay& overlay) { world_.overlay = overlay; }

  pf_status distance(const MeshTrip& trip) { return route(trip, false); }
  pf_status path(const MeshTrip& trip) { return route(trip, true); }
  /// A Polyanya search in slices. Both give PF_IN_PROGRESS until it ends as `path` would.
  pf_status begin(const pf_position& start, const pf_position& goal);
  pf_status advance(uint64_t expansions);

  /// Of the last route that gave PF_OK or PF_PARTIAL.
  double cost() const { return static_cast<double>(cost_) / world_.lattice.cost_scale(); }
  std::span<const MeshWaypoint> waypoints() const { return waypoints_; }
  uint64_t expanded() const { return expanded_; }
  uint64_t generated() const { return generated_; }

  /// PF_OK or PF_NO_PATH, unless an end is blocked or out of bounds.
  pf_status reachable(const pf_position& start, const pf_position& goal);
  pf_status line_of_sight(const pf_position& start, const pf_position& goal) const;
  /// The mesh with the overlay, for `locate`, `nearest_spots` and `is_walkable`.
  const MeshView& ground() const { return world_.overlay.empty() ? mesh_->merged : world_; }

 private:
  /// A trip's ends on one mesh. An end has several spots where obstacles touch.
  struct Ends {
    pf_position start, goal;
    MeshSpots starts, goals;
    pf_status status;
  };
  static Ends find_ends(const MeshView& mesh, const pf_position& start, const pf_position& goal);

  pf_status route(const MeshTrip& trip, bool wants_path);
  pf_status route_exactly(const MeshTrip& trip, bool wants_path);
  pf_status route_closest(MeshTrip trip, bool wants_path);
  pf_status route_by_index(MeshMethod method, const Ends& ends, bool wants_path);
  pf_status start_online(const Ends& ends);
  bool start_next_pair();
  void write_waypoints(const MeshView& mesh, const Ends& ends, MeshSpot start, MeshSpot goal);

  const BakedMesh* mesh_ = nullptr;
  MeshView world_;
  uint32_t methods_ = 0;
  MeshMethod best_method_ = MeshMethod::kPolyanya;
  MeshIndexSearch index_;
  Polyanya polyanya_;
  MeshReach reach_;

  Ends online_{};  ///< Of the Polyanya search under way, which tries each pair of spots.
  size_t next_pair_ = 0;
  MeshSpot online_start_{}, online_goal_{};
  bool searching_ = false;

  List<MeshStop> stops_;
  List<MeshWaypoint> waypoints_;
  Cost cost_ = 0;
  uint64_t expanded_ = 0;
  uint64_t generated_ = 0;
};

}  // namespace pf::rt
