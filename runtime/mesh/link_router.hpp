// Lets an index that was baked without a world's new links still find the best path through them.
//
// Such a path is a few legs that the index can price, joined by those links. So this is A* over the
// links' ends, in which a leg counts as a straight line until it comes first in the queue, and only
// then goes to the index (Dellin and Srinivasa, "A Unifying Formalism for Shortest Path Problems
// with Expensive Edge Evaluations", 2016). Most trips are far from any new link, and price one leg.
#pragma once

#include <array>

#include "runtime/mesh/link_bounds.hpp"
#include "runtime/mesh/mesh_path.hpp"

namespace pf::rt {

class LinkRouter {
 public:
  /// Past any of these, a search with no index is likely to be as quick.
  static constexpr size_t kMostPriced = 12;
  static constexpr size_t kMostLegs = 128;
  static constexpr size_t kMostStops = 1024;

  /// Gives the cost between two spots of the base or kNoCost, and adds the stops between them to a
  /// list. It fills the list if they do not fit.
  struct Index {
    Cost (*price)(void* owner, MeshSpot from, MeshSpot to, List<MeshStop>& stops);
    void* owner;
  };

  [[nodiscard]] bool allocate(const pf_allocator& allocator) {
    return legs_.allocate(allocator, kMostLegs) && stops_.allocate(allocator, kMostStops);
  }

  /// `new_links` are places in `mesh.links`, and the ends are on its base. The cost is that of the
  /// best path if nothing is in its way. kNoCost if there is none, or it gave up.
  Cost route(const MeshView& mesh, std::span<const uint32_t> new_links, MeshSpot start,
             MeshSpot goal, Index index);
  /// After a route was found. The list must have room for `kMostStops` and two for each leg priced.
  void read_stops(List<MeshStop>& stops) const;

 private:
  static constexpr uint32_t kNone = UINT32_MAX;
  enum State : uint8_t { kGuessed, kPriced, kDone };

  /// A way from the start or a landing, to the goal or over one new link.
  struct Leg {
    Cost key;         ///< The least that a whole path by this leg can cost.
    Cost cost;        ///< From the start to where it begins; once it is priced, to where it ends.
    uint32_t before;  ///< The leg that it follows.
    Vertex take_off;  ///< kNoVertex if it ends at the goal.
    State state = kGuessed;
    uint32_t first_stop = 0, stop_end = 0;
  };

  MeshSpot spot_of(Vertex end) const { return spot_in_base(*mesh_, mesh_->spot_of(end)); }
  MeshSpot end_of(uint32_t leg) const {
    return leg == kNone ? start_ : spot_of(mesh_->other_end(legs_[leg].take_off));
  }
  Cost rest_from(Vertex take_off) const;
  bool is_on_way(uint32_t link, uint32_t leg) const;
  bool price(Leg& leg);
  bool add_legs_after(uint32_t leg, Cost cost);
  void add_stops(uint32_t leg, List<MeshStop>& stops) const;

  const MeshView* mesh_ = nullptr;
  std::span<const uint32_t> new_links_;
  MeshSpot start_{}, goal_{};
  Index index_{};
  LinkBounds to_goal_;
  List<Leg> legs_;
  List<MeshStop> stops_;
  size_t priced_count_ = 0;
  uint32_t best_ = 0;  ///< The leg to the goal that ends the best path so far.
};

}  // namespace pf::rt
