#include "runtime/grid/hpa/hpa_solver.hpp"

#include "runtime/grid/blocks/descent.hpp"
#include "runtime/grid/held_path.hpp"

namespace pf::rt {
namespace {

// A trip is short if its ends are within this many cells, and exact search needs few visits.
constexpr int32_t kShortTrip = 48;
constexpr uint64_t kShortTripVisits = 64;
// The first leg is short, so that a unit can set off. The others fit the search's recent fields.
constexpr size_t kFirstLegHops = 10;
constexpr size_t kLegHops = 40;
// The next leg sweeps this many blocks again.
constexpr size_t kOverlapHops = 2;
// A plan that passes within this many cells of a block's corner may do better on its other side.
constexpr int32_t kCornerMargin = 8;

}  // namespace

bool GridHpaSolver::allocate(GridContext& context) {
  context_ = &context;
  path_.moves = context.grid().moves;
  clusters_ = context.clusters();
  if (clusters_ == nullptr || !context.reserve_blocks() || !context.reserve_searched_path())
    return false;
  const BlockLayout& layout = clusters_->layout();
  blocks_ = layout.stride() == context.blocks.layout().stride() ? &context.blocks : &small_blocks_;
  Planner::Limits limits = clusters_->limits();
  if (const size_t capacity = context.options().node_capacity; capacity != 0)
    limits.hops = std::min(limits.hops, capacity);
  return (blocks_->allocated() ||
          blocks_->allocate(allocator(), context.grid(), layout, context.block_capacity())) &&
         planner_.allocate(allocator(), clusters_->tree(), limits) &&
         path_.reserve(allocator(), context.searched_path_points(), most_links(context.grid()));
}

void GridHpaSolver::begin(const Task<Cell>& task) {
  SolverBase::begin(task);
  path_.start_at(task.start);
  status_ = PF_IN_PROGRESS;
  started_ = false;
  walked_ = 0;
  effort_ = {};
}

pf_status GridHpaSolver::walk_down(Cost stop_at) {
  const Descent descent = descend(*blocks_, path_, stop_at);
  walked_ += descent.cost;
  return descent.status;
}

pf_status GridHpaSolver::search_exactly() {
  BlockAStar search;
  search.begin(*blocks_, ends_[kForward], ends_[kBackward]);
  const pf_status status = search.advance(kShortTripVisits * kNodesPerVisit);
  count_effort();
  if (status == PF_OUT_OF_NODES) return PF_IN_PROGRESS;
  return status == PF_OK ? walk_down(0) : status;
}

pf_status GridHpaSolver::plan() {
  const GridView& grid = context_->grid();
  const BlockLayout& layout = clusters_->layout();
  const std::array homes{layout.home(ends_[kForward]), layout.home(ends_[kBackward])};
  const std::array costs{planner_.place_end(kForward, clusters_->leaf_of(homes[kForward])),
                         planner_.place_end(kBackward, clusters_->leaf_of(homes[kBackward]))};
  PlanCost within_leaf = kNoWay;
  for (const Side side : {kForward, kBackward}) {
    const BlockId home = homes[side];
    const BlockField& field = blocks_->settle_alone(home, side, ends_[side], false);
    const Cluster leaf = clusters_->tree().cluster(clusters_->leaf_of(home));
    for (size_t at = 0; at < leaf.count; ++at)
      costs[side][at] = GridClusters::cost_at(*blocks_, home, field, {leaf.entrances[at].id});
    if (side == kForward && home == homes[kBackward]) {
      within_leaf = GridClusters::in_tree_units(
          grid, field.at(BlockField::index(layout.cells(home), ends_[kBackward])));
    }
  }

  struct Guide {
    const GridView& grid;
    BlockHeuristic heuristic;
  };
  const Guide guide{grid, {grid, kForward, ends_[kForward], ends_[kBackward]}};
  const auto bound_from = [](const void* context, uint32_t entrance) {
    const auto& [cells, heuristic] = *static_cast<const Guide*>(context);
    return GridClusters::in_tree_units(
        cells, heuristic.bound(heuristic.key(EntranceId{entrance}.cell(cells), 0)));
  };
  const pf_status status = planner_.plan(within_leaf, {bound_from, &guide});
  effort_.expanded += planner_.expanded();
  effort_.generated += planner_.generated();
  next_hop_ = 0;
  leg_hops_ = kFirstLegHops;
  return status == PF_OK ? PF_IN_PROGRESS : status;
}

pf_status GridHpaSolver::start() {
  const GridView& grid = context_->grid();
  const auto [start, goal] = ends_;
  if (grid.terrain == nullptr && links_cannot_help(grid, start, goal) && sees(grid, start, goal)) {
    path_.walk_to(goal);
    walked_ += open_length(grid.moves, start, goal);
    return PF_OK;
  }
  const int32_t apart = std::max(std::abs(start.x - goal.x), std::abs(start.y - goal.y));
  const pf_status status = apart <= kShortTrip ? search_exactly() : PF_IN_PROGRESS;
  return status == PF_IN_PROGRESS ? plan() : status;
}

// Where the plan leaves a hop's block.
Cell GridHpaSolver::exit_of(size_t hop) const {
  if (hop + 1 == planner_.hops().size()) return ends_[kBackward];
  const EntranceId exit{planner_.hops()[hop].exit};
  return exit.is_link() ? exit.link(context_->grid()).from : exit.cell(context_->grid());
}

void GridHpaSolver::sweep_hop(size_t hop) {
  const std::span<const Hop> hops = planner_.hops();
  blocks_->settle(hops[hop].leaf_number);
  if (hop == 0 || hop + 1 == hops.size()) return;
  const Cell in = exit_of(hop - 1);
  const Cell out = exit_of(hop);
  if (std::abs(in.x - out.x) + std::abs(in.y - out.y) > kCornerMargin) return;
  const BlockLayout& layout = clusters_->layout();
  const Cell before = layout.place_of(hops[hop - 1].leaf_number);
  const Cell here = layout.place_of(hops[hop].leaf_number);
  const Cell after = layout.place_of(hops[hop + 1].leaf_number);
  if (std::abs(before.x - after.x) == 1 && std::abs(before.y - after.y) == 1)
    blocks_->settle(here.x == before.x ? layout.at(after.x, before.y)
                                       : layout.at(before.x, after.y));
}

pf_status GridHpaSolver::refine_leg() {
  const std::span<const Hop> hops = planner_.hops();
  // A few hops more cost less than another leg would.
  const bool is_last = next_hop_ + leg_hops_ + 2 * kOverlapHops >= hops.size();
  const size_t last = is_last ? hops.size() - 1 : next_hop_ + leg_hops_ - 1;
  const Cell here = path_.points().back();
  blocks_->begin(kBackward);
  blocks_->seed(exit_of(last), hops[last].leaf_number);
  // The last leg may have stopped in an earlier block than the plan has for it.
  for (size_t end = last + 1; end > 0 && (end > next_hop_ || blocks_->cost_at(here) == kNoCost);
       --end)
    sweep_hop(end - 1);
  count_effort();
  if (blocks_->overflowed()) return PF_OUT_OF_NODES;
  if (is_last) return walk_down(0);

  const pf_status status = walk_down(blocks_->cost_at(exit_of(last - kOverlapHops)));
  next_hop_ = last + 1 - kOverlapHops;
  leg_hops_ = kLegHops;
  return status == PF_OK ? PF_IN_PROGRESS : status;
}

pf_status GridHpaSolver::advance(uint64_t work_budget) {
  const uint64_t before = effort_.expanded;
  if (!std::exchange(started_, true)) status_ = start();
  for (const size_t settled = path_.points().size(); status_ == PF_IN_PROGRESS;) {
    status_ = refine_leg();
    const bool grew = path_.points().size() > settled && has_prefix();
    if (grew && (effort_.expanded - before) * kNodesPerVisit >= work_budget) break;
  }
  cost_ = walked_;
  if (status_ == PF_IN_PROGRESS)
    cost_ -= path_.cost_from(context_->grid(), path_.points().size() - 1);
  return status_;
}

bool GridHpaSolver::carry_on(uint64_t /*commit_count*/) {
  const GridView& grid = context_->grid();
  if (!has_prefix() || !grid.open.test(ends_[kBackward])) return false;
  cost_ = walked_ = path_.cost_from(grid, 1);
  if (walked_ == kNoCost) return false;
  if (status_ == PF_IN_PROGRESS) cost_ -= path_.cost_from(grid, path_.points().size() - 1);
  ends_[kForward] = path_.points().back();
  started_ = status_ != PF_IN_PROGRESS;
  return true;
}

pf_status GridHpaSolver::trace(size_t /*wanted_points*/) {
  context_->path.copy_from(path_, path_.points().size() - (status_ == PF_OK ? 0 : 1));
  return PF_OK;
}

}  // namespace pf::rt
