#pragma once

#include "runtime/mesh/mesh_index.hpp"
#include "runtime/mesh/polyanya.hpp"
#include "runtime/mesh/reach.hpp"

namespace pf::rt {

/// Runs any method on one agent's mesh. Its calls mean what those of GridRouter do.
class MeshRouter {
 public:
  using Point = pf_position;
  struct Place {
    pf_position position;
    MeshSpots spots;  ///< On `ground()`. There are several where obstacles touch.
  };

  [[nodiscard]] bool allocate(const RouterOptions& options, const Agent& agent,
                              const BakedMesh& mesh);

  /// Later queries see these changes. Where they spoil a baked path, the answer comes from
  /// Polyanya if the router was made for it, and is otherwise PF_STALE_INDEX.
  void set_overlay(const MeshOverlay& overlay) { world_.overlay = overlay; }
  /// The mesh as it is now.
  const MeshView& ground() const { return world_.overlay.empty() ? mesh_->merged : world_; }

  pf_status locate(Point point, pf_status if_blocked, Place& place) const;
  bool joined(const Place& start, const Place& goal) const;
  bool directed() const { return mesh_->directed || !world_.overlay.empty(); }
  bool accepts(uint32_t flags) const { return (flags & PF_STEPS) == 0; }

  pf_status begin(pf_method method, const Place& start, const Place& goal);
  pf_status advance(uint64_t work_budget);
  double cost() const { return static_cast<double>(cost_) / world_.lattice.cost_scale(); }
  pf_status trace(uint32_t flags);
  size_t write(uint32_t flags, std::span<Point> out) const;

  Effort effort() const { return effort_; }
  std::span<const pf_link_use> links() const { return path_.links(); }

  /// Whether the straight line between the two can be walked.
  bool sees(const Place& start, const Place& goal) const;
  /// The walkable place nearest to `point`. False if there is none within `distance`.
  bool find_nearest(Point point, double distance, Place& place) const;
  /// The place nearest to `goal` that can be reached; ties go to the cheaper path, as `method`
  /// finds it. False if the goal is not a number.
  bool find_closest(pf_method method, const Place& start, Point goal, Place& place);

  MeshIndex& index() { return index_; }

 private:
  /// A search tries each of the start's spots with each of the goal's.
  size_t pair_count() const { return start_.spots.size() * goal_.spots.size(); }
  MeshPathEnd start_of(size_t pair) const {
    return {start_.position, start_.spots[pair % start_.spots.size()]};
  }
  MeshPathEnd goal_of(size_t pair) const {
    return {goal_.position, goal_.spots[pair / start_.spots.size()]};
  }
  Place place_of(MeshSpot spot) const;

  pf_status search_index();
  pf_status search_index_in_world();
  pf_status begin_online(size_t pair);
  pf_status advance_online(uint64_t work_budget);

  const BakedMesh* mesh_ = nullptr;
  MeshView world_;
  bool has_polyanya_ = false;
  MeshIndex index_;
  Polyanya polyanya_;
  MeshReach reach_;
  MeshPath path_;

  pf_method method_ = PF_LABELS;
  Place start_{}, goal_{};
  size_t pair_ = 0;  ///< The one being searched online, or the best by an index.
  bool traced_ = false;
  Cost cost_ = kNoCost;
  Effort effort_;
};

}  // namespace pf::rt
