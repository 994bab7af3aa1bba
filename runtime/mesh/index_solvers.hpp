// Answers for a mesh as it was built, from its labels or its contraction hierarchy. Both search the
// graph of corners, and the answer is the lesser of that search and the straight line.
#pragma once

#include "runtime/core/ch/ch_search.hpp"
#include "runtime/core/labels/label_search.hpp"
#include "runtime/core/solver_base.hpp"
#include "runtime/mesh/connector.hpp"
#include "runtime/mesh/link_router.hpp"
#include "runtime/mesh/mesh_context.hpp"
#include "runtime/mesh/polyanya.hpp"

namespace pf::rt {

/// Turns the corners that either index found into a path, and tests it against a world.
class MeshIndexSolver : public SolverBase<MeshContext> {
 public:
  void begin(const Task<MeshPlace>& task);

 protected:
  bool allocate_lists(MeshContext& context, size_t most_hubs);
  /// `search(start, goal, direct)` gives the index's cost between two spots, and `unpack()` then
  /// puts that path in `corners_`.
  template <class Search, class Unpack>
  pf_status find_best_pair(Search search, Unpack unpack);
  /// `list(spot)` puts the hubs of one spot in `spot_hubs_`.
  template <class ListHubs>
  std::span<const HubCost> join_hubs(const MeshPlace& place, ListHubs list);
  /// Takes the path from `corners_`.
  pf_status trace_corners();
  bool traced_path_holds() const;

  const MeshView* mesh_ = nullptr;    ///< As it was built.
  bool direct_ = false;               ///< The straight line is best.
  bool is_routed_ = false;            ///< The world has new links, so the router holds the path.
  std::array<LinkBounds, 2> bounds_;  ///< By side.
  List<Vertex> corners_;
  List<HubCost> spot_hubs_;

 private:
  template <class Search>
  Cost find_between(MeshSpot start, MeshSpot goal, Search search);
  template <class Search, class Unpack>
  pf_status route_by_new_links(Search search, Unpack unpack);
  bool add_corners(List<MeshStop>& stops);
  bool is_jump(Vertex from, Vertex to) const;

  std::array<MeshPlace, 2> placed_{};  ///< In an edited world, the ends on its own faces.
  size_t pair_ = 0;                    ///< The best.
  List<HubCost> hubs_;
  LinkRouter router_;
};

class MeshLabelSolver : public MeshIndexSolver {
 public:
  static constexpr Family kFamily = Family::kLabels;

  bool allocate(MeshContext& context);
  pf_status advance(uint64_t work_budget);
  pf_status trace(size_t /*wanted_points*/) {
    return is_routed_ || direct_ || unpack() ? trace_corners() : PF_DAMAGED;
  }
  bool path_holds() { return trace(SIZE_MAX) == PF_OK && traced_path_holds(); }
  size_t hub_count() const { return context_->agent().labels->hub_count(); }
  std::span<const HubCost> hubs(Side side, const MeshPlace& place);

  struct Work {
    std::array<MeshPlace, 2> ends;
    std::array<uint32_t, 2> regions;
  };
  enum Stage : size_t { kLoadBounds, kLoadLabels };
  static constexpr size_t kStages = kLoadLabels + 1;
  static constexpr size_t kCostStages = kStages;
  void expect_batch(size_t count) const;
  void work_ahead(size_t stage, Work& work) const;
  /// The stages only load memory, so there is nothing to take.
  void take_up(const Work* /*work*/) {}

 private:
  bool unpack() { return search_.unpack(meeting_, corners_); }

  LabelSearch search_;
  Meeting meeting_;
  bool has_large_labels_ = false;
};

class MeshChSolver : public MeshIndexSolver {
 public:
  static constexpr Family kFamily = Family::kCh;

  bool allocate(MeshContext& context);
  void begin(const Task<MeshPlace>& task) {
    MeshIndexSolver::begin(task);
    search_.use(task.method);
  }
  pf_status advance(uint64_t work_budget);
  pf_status trace(size_t /*wanted_points*/) {
    return is_routed_ || direct_ || unpack() ? trace_corners() : PF_DAMAGED;
  }
  bool path_holds() { return trace(SIZE_MAX) == PF_OK && traced_path_holds(); }
  Effort effort() const {
    return direct_ ? Effort{} : is_local_ ? Effort::of(local_search_) : Effort::of(search_);
  }
  size_t hub_count() const { return mesh_->corners.size(); }
  std::span<const HubCost> hubs(Side side, const MeshPlace& place);

 private:
  bool unpack() { return is_local_ || search_.unpack(corners_); }
  Cost search_locally(MeshSpot start, MeshSpot goal);

  ChSearch search_;
  MeshConnector connector_;
  Polyanya local_search_;
  double local_steps_ = 0;  ///< How far apart the ends may be for it to be tried.
  bool is_local_ = false;   ///< It found the path.
};

}  // namespace pf::rt
