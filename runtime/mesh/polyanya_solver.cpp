#include "runtime/mesh/polyanya_solver.hpp"

namespace pf::rt {

bool PolyanyaSolver::allocate(MeshContext& context) {
  context_ = &context;
  return context.keep_room(follower_, *this);
}

// The room for cones stays the same, since a full queue can change which of two equal paths wins.
bool PolyanyaSolver::reserve(MeshRoom room) {
  if (!context_->reserve_path(room.vertices, room.links)) return false;
  if (room.vertices <= room_.vertices && room.faces <= room_.faces) return true;
  const uint32_t capacity = context_->options().node_capacity;
  const uint32_t faces = context_->base().face_count();
  Polyanya larger;
  RangeSearch wider;
  if (!wider.allocate(allocator(), room) ||
      !larger.allocate(allocator(), room.vertices, capacity != 0 ? capacity : 4 * faces + 4096,
                       capacity != 0)) {
    return false;
  }
  search_ = std::move(larger);
  to_area_ = std::move(wider);
  room_ = room;
  return true;
}

void PolyanyaSolver::begin(const Task<MeshPlace>& task) {
  SolverBase::begin(task);
  seeks_area_ = false;
  cost_ = kNoCost;
  effort_ = {};
  const bool is_doubtful = context_->reach(task.start, task.goal) == Reach::kMaybe;
  patience_ = is_doubtful ? context_->ground().face_count() / 16 + 256 : UINT64_MAX;
  side_ = task.automatic ? context_->quicker_side : kForward;
  begin_from(0);
}

void PolyanyaSolver::begin_area(const MeshPlace& start, bool or_closest) {
  seeks_area_ = true;
  effort_ = {};
  to_area_.begin(*context_, start, or_closest);
}

void PolyanyaSolver::begin_from(size_t pair) {
  const SpotPairs pairs{ends_};
  for (pair_ = pair; pair_ < pairs.count(); ++pair_) {
    if (!pairs.on_one_island(context_->ground(), pair_)) continue;
    const std::array spots{pairs.start(pair_).spot, pairs.goal(pair_).spot};
    return search_.begin(context_->ground(), spots[side_], spots[1 - side_]);
  }
}

// A search for a goal that is shut off would try every cone of sight in the mesh. So once it has
// cost about as much as a flood of the faces, a flood decides whether it is worth going on.
pf_status PolyanyaSolver::advance_pair(uint64_t& work_budget) {
  for (;;) {
    const Effort before = Effort::of(search_);
    const pf_status status = search_.advance(std::min(work_budget, patience_));
    const uint64_t expanded = search_.expanded() - before.expanded;
    work_budget -= expanded;
    patience_ -= expanded;
    effort_.expanded += expanded;
    effort_.generated += search_.generated() - before.generated;
    if (status != PF_IN_PROGRESS || patience_ != 0) return status;
    if (!context_->connects(ends_[kForward], ends_[kBackward])) return PF_NO_PATH;
    patience_ = UINT64_MAX;
  }
}

pf_status PolyanyaSolver::advance(uint64_t work_budget) {
  if (seeks_area_) return advance_to_area(search_, work_budget);
  const SpotPairs pairs{ends_};
  for (; pair_ < pairs.count(); begin_from(pair_ + 1)) {
    const pf_status status = advance_pair(work_budget);
    if (status == PF_NO_PATH) continue;
    if (status != PF_OK) return status;

    MeshPath& path = context_->path;
    search_.read_stops(path.stops());
    if (side_ == kBackward) std::ranges::reverse(path.stops());
    const Cost cost =
        path.cost(search_.mesh(), pairs.start(pair_).spot.at, pairs.goal(pair_).spot.at);
    if (cost < cost_) path.trace(search_.mesh(), pairs.start(pair_), pairs.goal(pair_));
    cost_ = std::min(cost_, cost);
  }
  return found(cost_);
}

}  // namespace pf::rt
