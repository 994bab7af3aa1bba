// A grid's queries from labels. A single query runs the stages back to back, and a batch
// interleaves those of several.
#include "runtime/grid/index/index_solvers.hpp"
#include "runtime/grid/index/label_regions.hpp"

namespace pf::rt {

bool GridLabelSolver::allocate(GridContext& context) {
  const Labels& labels = *context.agent().labels;
  return allocate_lists(context, labels.longest_label) && search_.allocate(allocator(), labels);
}

template <class Use>
void GridLabelSolver::with_ends(const Work& work, Use use) const {
  const auto use_as = [&]<bool kUsual>() {
    use(GridLabelEnd<kUsual>(*grid_, *subgoals_, work.ends[kForward]),
        GridLabelEnd<kUsual>(*grid_, *subgoals_, work.ends[kBackward]));
  };
  if (grid_->moves != Moves::kEight || grid_->terrain != nullptr)
    return use_as.template operator()<false>();
  with_bit_instructions([&] { use_as.template operator()<true>(); });
}

void GridLabelSolver::load_labels(const Work& work) const {
  for (const Side side : {kForward, kBackward})
    search_.expect_label(side, LabelRegions(*grid_).at(work.ends[side]));
}

void GridLabelSolver::list_candidates(Work& work) {
  const auto [start, goal] = work.ends;
  work.direct = direct_cost(*grid_, start, goal);
  work.candidates.clear();
  if (plain_ && work.direct != kNoCost) return;
  const Cost separation = least_cost(start, goal);
  with_ends(work, [&](const auto& from, const auto& to) {
    search_.list_candidates(from, to, separation, work.candidates);
  });
}

void GridLabelSolver::price(Work& work) const {
  with_ends(work,
            [&](const auto& from, const auto& to) { search_.price(from, to, work.candidates); });
}

Cost GridLabelSolver::settle(const Work& work) {
  meeting_ = work.candidates.best;
  direct_ = work.direct <= meeting_.cost;
  return std::min(work.direct, meeting_.cost);
}

Cost GridLabelSolver::find(Cell start, Cell goal) {
  if (taken_ != nullptr && same_cell(taken_->ends[kForward], start) &&
      same_cell(taken_->ends[kBackward], goal)) {
    return settle(*taken_);
  }
  Work work;
  work.ends = {start, goal};
  // The labels arrive from memory while the sight test runs.
  load_labels(work);
  list_candidates(work);
  price(work);
  return settle(work);
}

void GridLabelSolver::expect_batch(size_t count) const {
  search_.expect_batch(count);
  LabelSearch::expect_table(subgoals_->cells, count);
  const BitGrid& open = grid_->open.rows;
  LabelSearch::expect_table(std::span(open.words, BitGrid::word_count(open.width, open.height)),
                            count);
}

void GridLabelSolver::work_ahead(size_t stage, Work& work) {
  const GridIslands& islands = context_->agent().grid.islands;
  switch (stage) {
    case kLoadBounds:
      for (const Side side : {kForward, kBackward}) {
        search_.expect_bounds(side, LabelRegions(*grid_).at(work.ends[side]));
        islands.expect_run(grid_->open.rows, work.ends[side]);
      }
      return;
    case kLoadLabels:
      // A world keeps its own islands, and its open cells may be walls to these.
      for (const Cell end : std::span(work.ends).first(context_->edited() ? 0 : 2))
        islands.expect_island(grid_->open.rows, end);
      for (const Side side : {kForward, kBackward})
        search_.expect_whole_label(side, LabelRegions(*grid_).at(work.ends[side]));
      return;
    case kListCandidates:
      return list_candidates(work);
    case kPrice:
      price(work);
      work.climbed = work.candidates.best.nodes;
      [[fallthrough]];
    default:
      if (work.candidates.best.cost != kNoCost) search_.expect_parents(work.climbed);
  }
}

pf_status GridLabelSolver::trace(size_t wanted_points) {
  if (plain_ && !direct_ && !grid_->has_one_way_steps && grid_->moves != Moves::kAnyAngle) {
    const auto climb = [this](size_t wanted) { return trace_straight_trees(wanted); };
    return with_bit_instructions(climb, wanted_points) ? PF_OK : PF_DAMAGED;
  }
  return unpack() ? trace_vertices() : PF_DAMAGED;
}

// No node of a hub's tree lies in line with its parent and grandparent, so waypoints can merge only
// at the two ends and at the hub.
bool GridLabelSolver::trace_straight_trees(size_t wanted_points) {
  GridPath& path = context_->path;
  const Cell* cells = subgoals_->cells.data();
  path.start_at(ends_[kForward]);
  int joints = 2;
  const bool whole = search_.climb(kForward, meeting_, [&](Vertex vertex) {
    if (joints-- > 0) {
      path.walk_to(cells[vertex]);
    } else {
      path.turn_to(cells[vertex]);
    }
    return path.points().size() <= std::min(wanted_points, vertices_.capacity());
  });
  if (!whole) return wanted_points < vertices_.capacity();

  vertices_.clear();
  if (!search_.climb(kBackward, meeting_,
                     [&](Vertex vertex) { return vertices_.try_push(vertex); }))
    return false;
  vertices_.pop();  // The hub.
  if (!vertices_.empty()) path.walk_to(cells[vertices_.pop()]);
  while (!vertices_.empty()) path.turn_to(cells[vertices_.pop()]);
  path.walk_to(ends_[kBackward]);
  return true;
}

std::span<const HubCost> GridLabelSolver::hubs(Side side, Cell cell) {
  search_.list_hubs(side, GridLabelEnd<>(*grid_, *subgoals_, cell), hubs_);
  return hubs_;
}

}  // namespace pf::rt
