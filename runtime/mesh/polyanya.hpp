// Cui, Harabor and Grastien, "Compromise-free Pathfinding on a Navigation Mesh", 2017. An interval
// is kept here as two rays through lattice points, so that no rounding decides what is in sight.
#pragma once

#include "runtime/base/node_heap.hpp"
#include "runtime/mesh/cones.hpp"
#include "runtime/mesh/link_bounds.hpp"
#include "runtime/mesh/mesh_path.hpp"

namespace pf::rt {

class RangeRegion;

/// Finds Euclidean shortest paths with no index.
class Polyanya {
 public:
  /// `cone_capacity` bounds the cones that wait at one time. If `may_run_out`, a search that needs
  /// more ends with PF_OUT_OF_NODES; otherwise it follows the extra ones at once, which is slower.
  [[nodiscard]] bool allocate(const pf_allocator& allocator, uint32_t vertex_count,
                              uint32_t cone_capacity, bool may_run_out);

  /// What `mesh` refers to must not change until the search ends.
  void begin(const MeshView& mesh, MeshSpot start, MeshSpot goal);
  /// To the cheapest point of a region, which must outlive the search.
  void begin(const MeshView& mesh, MeshSpot start, const RangeRegion& region);
  /// PF_OK, PF_NO_PATH, PF_OUT_OF_NODES, or PF_IN_PROGRESS after that many expansions.
  pf_status advance(uint64_t expansions);
  /// After PF_OK, the vertices between start and goal. Needs room for every vertex.
  void read_stops(List<MeshStop>& stops) const;
  /// After PF_OK, where the path ends.
  MeshSpot end() const { return goal_spot_; }

  const MeshView& mesh() const { return mesh_; }
  uint64_t expanded() const { return expanded_; }
  uint64_t generated() const { return generated_; }

  // The viewer of cones.hpp.
  void see_face(uint32_t face, const Wedge& wedge);
  void see_vertex(uint32_t edge);
  void pass(const Cone& cone);
  uint32_t goal_face() const { return goal_whole_face_; }

 private:
  /// A place where the path may bend: a vertex, the start or the goal.
  struct Root {
    double cost;
    MeshPoint at;
    Vertex parent;
    uint32_t edge;  ///< Leaves the vertex, in the face that it was seen from. Unset after a jump.
  };
  struct Waiting {
    Cone cone;
    Vertex root;
    double root_cost;  ///< Stale once the root has a lower one.
  };

  void set_off(const MeshView& mesh, MeshSpot start);
  void see_region(uint32_t face, const Wedge& wedge);
  bool improve(Vertex root, MeshPoint at, double cost, uint32_t edge);
  void open_root(Vertex root);
  bool has_shadow(uint32_t edge) const;
  void stand_at(Vertex root);
  void expand_root(Vertex root);
  void follow_lone_cones();
  void open_cone(const Cone& cone);
  void sweep(Cone cone);
  bool is_joined_to_root(uint32_t edge) const;
  double known_cost(uint32_t edge) const;
  bool is_overtaken(const Cone& cone) const;
  double estimate(const Cone& cone, MeshPoint target) const;
  double estimate(const Cone& cone) const;
  double estimate_to_region(const Cone& cone) const;

  Buffer<Root> roots_;
  List<Vertex> reached_;
  List<Waiting> waiting_;
  List<uint32_t> free_slots_;
  NodeHeap open_;  ///< Roots, and after them the slots of `waiting_`.

  MeshView mesh_;
  MeshSpot
      goal_{};  ///< For a region, a point with no face, and all of it is within `goal_radius_`.
  const RangeRegion* region_ = nullptr;
  double goal_radius_ = 0;
  MeshSpot goal_spot_{};
  uint32_t goal_whole_face_ = 0;  ///< Dead ends are ranges of faces as they were before carving.
  Vertex start_root_ = 0;
  Vertex goal_root_ = 0;
  LinkBounds bounds_;
  bool may_run_out_ = false;
  bool out_of_nodes_ = false;
  uint64_t expanded_ = 0;
  uint64_t generated_ = 0;

  // The expansion under way.
  Vertex root_ = 0;
  MeshPoint apex_{};
  double root_cost_ = 0;
  Cone held_{};  ///< The latest successor, which need not be queued if it is the only one.
  uint32_t successors_ = 0;
};

}  // namespace pf::rt
