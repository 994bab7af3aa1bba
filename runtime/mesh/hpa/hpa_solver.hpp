// HPA* on a mesh, which is also the only search where areas have costs.
//
// The planner in core/hpa chooses a chain of faces, and the corridor through them is pulled tight.
// A short trip, where a detour would show most, is searched directly: exactly if no area has a
// cost, and otherwise over samples. So is every trip of a query whose costs have no cluster tree.
#pragma once

#include "runtime/mesh/hpa/mesh_clusters.hpp"
#include "runtime/mesh/hpa/sample_search.hpp"
#include "runtime/mesh/polyanya_solver.hpp"

namespace pf::rt {

class MeshHpaSolver : public SolverBase<MeshContext> {
 public:
  static constexpr Family kFamily = Family::kHpa;

  bool allocate(MeshContext& context);
  bool reserve(MeshRoom room);
  void begin(const Task<MeshPlace>& task);
  void begin_area(const MeshPlace& start, bool or_closest);
  pf_status advance(uint64_t work_budget);
  /// The path was traced to compare it with those of the other pairs.
  pf_status trace(size_t /*wanted_points*/) { return PF_OK; }
  Effort effort() const { return is_direct_ ? direct_.effort() : effort_; }

 private:
  bool reserve_planner();
  void place_end(Side side, MeshSpot spot);
  bool cross_leaf(size_t hop, FacePoint from, FacePoint to);
  bool follow_plan(MeshSpot start, MeshSpot goal);
  /// PF_IN_PROGRESS if the pair is to be searched directly.
  pf_status plan(MeshSpot start, MeshSpot goal);
  pf_status advance_pair(MeshSpot start, MeshSpot goal, uint64_t& work_budget);
  void count(const Effort& more) {
    effort_.expanded += more.expanded;
    effort_.generated += more.generated;
  }

  Follower follower_;
  PolyanyaSolver direct_;
  SampleSearch search_;
  std::array<LeafSearch, 2>
      in_leaf_;  ///< By side. The first also serves the leaves between the ends.
  Corridor corridor_;
  Planner planner_;
  size_t planner_room_ = 0;
  LinkBounds bounds_;

  PricedMesh ground_{};
  const MeshClusters* clusters_ = nullptr;
  size_t pair_ = 0;
  bool is_direct_ = false;  ///< `direct_` has the search. It is exact, or else its goal is a range.
  bool is_searching_ = false;
  Effort effort_;
};

}  // namespace pf::rt
