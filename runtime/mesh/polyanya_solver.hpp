#pragma once

#include "runtime/core/solver_base.hpp"
#include "runtime/mesh/goals/range_search.hpp"
#include "runtime/mesh/mesh_context.hpp"
#include "runtime/mesh/polyanya.hpp"

namespace pf::rt {

/// Runs Polyanya between each pair of the ends' spots, and keeps the best path.
class PolyanyaSolver : public SolverBase<MeshContext> {
 public:
  static constexpr Family kFamily = Family::kPolyanya;

  bool allocate(MeshContext& context);
  bool reserve(MeshRoom room);
  void begin(const Task<MeshPlace>& task);
  void begin_area(const MeshPlace& start, bool or_closest);
  pf_status advance(uint64_t work_budget);
  /// After `begin_area`, this lets another search find the way.
  template <class Search>
  pf_status advance_to_area(Search& search, uint64_t work_budget) {
    const pf_status status = to_area_.advance(search, work_budget, effort_);
    cost_ = to_area_.cost();
    return status;
  }
  /// The path was traced to compare it with those of the other pairs.
  pf_status trace(size_t /*wanted_points*/) { return PF_OK; }
  Effort effort() const { return effort_; }

 private:
  void begin_from(size_t pair);
  pf_status advance_pair(uint64_t& work_budget);

  Follower follower_;
  Polyanya search_;
  MeshRoom room_;
  size_t pair_ = 0;
  Side side_ = kForward;   ///< The end that the search sets off from.
  uint64_t patience_ = 0;  ///< The expansions left before a flood checks that there is a path.
  Effort effort_;
  RangeSearch to_area_;
  bool seeks_area_ = false;
};

}  // namespace pf::rt
