// Finds the cheapest path to within range of a target, by running a search with that region as its
// goal. It runs once for each spot of the start and each sector of sight, which is nearly always
// once in all, and keeps the best path. If there is none, PF_CLOSEST runs it to the nearest ground.
#pragma once

#include "runtime/mesh/goals/priced_search.hpp"
#include "runtime/mesh/mesh_context.hpp"
#include "runtime/mesh/polyanya.hpp"

namespace pf::rt {

class RangeSearch {
 public:
  [[nodiscard]] bool allocate(const pf_allocator& allocator, MeshRoom room) {
    return sight_.allocate(allocator, room.vertices, room.faces);
  }

  /// Towards the context's area.
  void begin(MeshContext& context, const MeshPlace& start, bool or_closest);
  /// With PF_OK, the context holds the path. `Search` is Polyanya or PricedSearch.
  template <class Search>
  pf_status advance(Search& search, uint64_t work_budget, Effort& effort);
  Cost cost() const { return cost_; }

 private:
  enum class Stage : uint8_t { kFirstGoal, kRegion, kClosest };

  bool needs_sight() const { return (context_->area.goal.flags & PF_GOAL_IN_SIGHT) != 0; }
  void begin_sight();
  pf_status next_goal();
  template <class Search>
  void begin_run(Search& search);
  bool reaches_region();
  Cost read_path(const Polyanya& search, MeshSpot& end);
  Cost read_path(PricedSearch& search, MeshSpot& end);
  void keep_path(Cost cost, MeshSpot end);

  TargetSight sight_;
  RangeRegion region_;

  MeshContext* context_ = nullptr;
  MeshPlace start_{};
  bool or_closest_ = false;
  Stage stage_ = Stage::kFirstGoal;
  MeshSpots closest_;
  size_t closest_index_ = 0;
  size_t runs_left_ = 0;  ///< To the present goal, one from each of the start's spots.
  bool is_running_ = false;
  uint64_t patience_ = 0;  ///< The expansions left before a check that the goal can be reached.
  Cost cost_ = kNoCost;
};

}  // namespace pf::rt
