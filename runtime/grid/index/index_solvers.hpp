// Answers for a grid as it was built, from its labels or its contraction hierarchy. Both search the
// graph of subgoals, and the answer is the lesser of that search and the direct walk.
#pragma once

#include "runtime/core/ch/ch_search.hpp"
#include "runtime/core/labels/label_search.hpp"
#include "runtime/core/solver_base.hpp"
#include "runtime/grid/grid_context.hpp"
#include "runtime/grid/index/connector.hpp"

namespace pf::rt {

/// Turns the subgoals that either index found into a path, and tests it against a world.
class GridIndexSolver : public SolverBase<GridContext> {
 protected:
  bool allocate_lists(GridContext& context, size_t most_hubs);
  /// Never above the cost of a path between the two.
  Cost least_cost(Cell from, Cell to) const {
    return open_length(grid_->moves, from, to) * least_factor_;
  }
  template <class Solver>
  pf_status answer(Solver& solver) {
    const auto [start, goal] = ends_;
    // An end may be a cell that a world has opened.
    if (!grid_->open.test(start) || !grid_->open.test(goal)) return PF_STALE_INDEX;
    return found(solver.find(start, goal));
  }
  template <class Solver>
  bool is_still_best(Solver& solver);
  /// These take the path from `vertices_`.
  pf_status trace_vertices();
  bool vertices_hold();

  const GridView* grid_ = nullptr;  ///< As it was built.
  const Subgoals* subgoals_ = nullptr;
  bool plain_ = false;   ///< Neither terrain nor links, so a straight path is the best.
  bool direct_ = false;  ///< The path found passes no subgoal.
  List<Vertex> vertices_;
  List<HubCost> hubs_;

 private:
  /// Whether a straight walk goes by way of `straight_bend`.
  bool bends_on_terrain() const {
    return grid_->terrain != nullptr && grid_->step_masks == nullptr;
  }
  const GridLink* link_taken(Cell from, Cell to) const;
  template <class Walk>
  bool follow_vertices(Walk walk) const;

  Cost least_factor_ = 0;  ///< Of a length; zero where links might beat walking.
};

class GridLabelSolver : public GridIndexSolver {
 public:
  static constexpr Family kFamily = Family::kLabels;

  bool allocate(GridContext& context);
  pf_status advance(uint64_t /*work_budget*/) { return answer(*this); }
  pf_status trace(size_t wanted_points);
  bool path_holds();
  size_t hub_count() const { return context_->agent().labels->hub_count(); }
  std::span<const HubCost> hubs(Side side, Cell cell);

  struct Work {
    std::array<Cell, 2> ends;
    Cost direct;  ///< Of the straight walk, if there is one.
    Candidates candidates;
    std::array<uint32_t, 2> climbed;  ///< The tree nodes up to which the path has been loaded.
  };
  enum Stage : size_t { kLoadBounds, kLoadLabels, kListCandidates, kPrice };
  static constexpr size_t kCostStages = kPrice + 1;
  /// The rest each load more of the climb to the hub.
  static constexpr size_t kStages = kCostStages + 2;
  void expect_batch(size_t count) const;
  void work_ahead(size_t stage, Work& work);
  void take_up(const Work* work) { taken_ = work; }

 private:
  friend GridIndexSolver;
  Cost find(Cell start, Cell goal);
  void load_labels(const Work& work) const;
  void list_candidates(Work& work);
  void price(Work& work) const;
  /// Calls `use(start, goal)` with the ends as LabelSearch wants them.
  template <class Use>
  void with_ends(const Work& work, Use use) const;
  Cost settle(const Work& work);
  bool unpack() {
    vertices_.clear();
    return direct_ || search_.unpack(meeting_, vertices_);
  }
  bool trace_straight_trees(size_t wanted_points);

  LabelSearch search_;
  Meeting meeting_;
  const Work* taken_ = nullptr;
};

class GridChSolver : public GridIndexSolver {
 public:
  static constexpr Family kFamily = Family::kCh;

  bool allocate(GridContext& context);
  void begin(const Task<Cell>& task) {
    SolverBase::begin(task);
    search_.use(task.method);
  }
  pf_status advance(uint64_t /*work_budget*/) { return answer(*this); }
  pf_status trace(size_t /*wanted_points*/) { return unpack() ? trace_vertices() : PF_DAMAGED; }
  bool path_holds();
  Effort effort() const { return Effort::of(search_); }
  size_t hub_count() const { return subgoals_->cells.size(); }
  std::span<const HubCost> hubs(Side side, Cell cell);

 private:
  friend GridIndexSolver;
  Cost find(Cell start, Cell goal);
  bool unpack() {
    vertices_.clear();
    return direct_ || search_.unpack(vertices_);
  }

  ChSearch search_;
  std::array<GridConnector, 2> connectors_;
};

}  // namespace pf::rt
