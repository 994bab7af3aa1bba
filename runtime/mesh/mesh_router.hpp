#pragma once

#include "runtime/mesh/mesh_index.hpp"
#include "runtime/mesh/polyanya.hpp"
#include "runtime/mesh/reach.hpp"
#include "runtime/route/mesh_targets.hpp"
#include "runtime/world/mesh_world.hpp"

namespace pf::rt {

/// Runs any method on one agent's mesh. Its calls mean what those of GridRouter do.
class MeshRouter {
 public:
  using Point = pf_position;
  using Place = MeshPlace;
  using DirectTargets = MeshTargets;

  [[nodiscard]] bool allocate(const RouterOptions& options, const Agent& agent);

  const MeshView& base() const { return mesh_->merged; }
  bool edited() const { return changed_ != nullptr && !changed_->overlay.empty(); }
  /// The mesh as it is now.
  const MeshView& ground() const { return edited() ? *changed_ : base(); }

  pf_status locate(Point point, pf_status if_blocked, Place& place) const;
  Reach reach(const Place& start, const Place& goal) const;
  bool accepts(uint32_t flags) const { return (flags & PF_STEPS) == 0; }

  pf_status begin(pf_method method, const Place& start, const Place& goal);
  bool outdated() const { return world_ != nullptr && world_->commit_count() != commit_count_; }
  pf_status advance(uint64_t work_budget);
  double cost() const { return baked_weight(cost_) + lead_in_length_; }
  bool has_prefix() const { return false; }
  pf_status trace(uint32_t flags, size_t wanted_points);
  size_t write(uint32_t flags, std::span<Point> out) const;
  Point second_point() const { return path_.points()[path_.points().size() > 1 ? 1 : 0]; }

  Effort effort() const { return effort_; }
  std::span<const pf_link_use> links() const { return path_.links(); }

  /// Offers only the nearest places, which all tie.
  template <class Offer>
  void scan_near(Point point, const Place* start, const double& /*bound*/, Offer offer) {
    for (const MeshSpot& spot : nearest_reachable(point, start)) offer(place_of(spot), 0);
  }
  void lead_in_from(Point point);

  pf_status sight(Point from, Point to) const;
  pf_status walkable(std::span<const Point> points) const;

  const RouterOptions& options() const { return options_; }
  bool only_dearer() const { return true; }
  bool locate_baked(Point point, Place& place) const {
    place = {point, rt::locate(base(), point)};
    return !place.spots.empty();
  }
  std::span<const HubCost> hubs(pf_method index, Side side, const Place& place) {
    return index_.hubs(index, side, place.spots);
  }
  double baked_weight(Cost cost) const {
    return static_cast<double>(cost) / base().lattice.cost_scale();
  }
  bool costs_more(Point from, Point to, double bound) const;
  bool flood(const Place& /*start*/, double /*limit*/) { return false; }
  double flooded(const Place& /*place*/) const { return 0; }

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
  MeshSpots nearest_reachable(Point point, const Place* start);

  pf_status search_index();
  pf_status trace_index();
  pf_status search_index_in_world();
  pf_status begin_online(size_t pair);
  pf_status advance_online(uint64_t work_budget);

  const BakedMesh* mesh_ = nullptr;
  RouterOptions options_;
  const MeshWorld* world_ = nullptr;
  const MeshView* changed_ = nullptr;  ///< In that world.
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
  bool automatic_ = false;
  uint64_t commit_count_ = 0;
  Point lead_in_{};
  double lead_in_length_ = 0;
};

}  // namespace pf::rt
