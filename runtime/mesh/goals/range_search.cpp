#include "runtime/mesh/goals/range_search.hpp"

#include "runtime/mesh/near_faces.hpp"

namespace pf::rt {

void RangeSearch::begin(MeshContext& context, const MeshPlace& start, bool or_closest) {
  context_ = &context;
  start_ = start;
  or_closest_ = or_closest;
  stage_ = Stage::kFirstGoal;
  runs_left_ = 0;
  is_running_ = false;
  cost_ = kNoCost;
  context.area.shortfall.reset();
}

void RangeSearch::begin_sight() {
  const MeshView& mesh = context_->ground();
  const MeshView& built = context_->base();
  const pf_position& target = context_->area.goal.target;
  MeshSpots spots = locate(mesh, target);
  // A target that is only too near a wall for this agent must not be seen through that wall.
  if (spots.empty() && built.unshrunk != nullptr && locate(built, target).empty() &&
      !locate(*built.unshrunk, target).empty())
    spots = context_->nearest_reachable(target, nullptr);
  const MeshPoint eye = spots.empty() ? rounded(region_.centre()) : spots.front().at;
  MeshSpots at_eye;
  for (const MeshSpot& spot : spots) {
    if (spot.at == eye) at_eye.add(spot);
  }
  sight_.begin(mesh, eye, at_eye,
               region_.radius() + length(real(eye) - region_.centre()) + RangeRegion::kRimSteps);
  if (!spots.empty()) return;
  // An obstacle such as a shut door has a separate outline on each side.
  for (const MeshPlace* from : std::array<const MeshPlace*, 2>{nullptr, &start_}) {
    for (const MeshSpot& spot : context_->nearest_reachable(target, from)) sight_.add_outline(spot);
  }
}

// PF_NO_PATH after the last.
pf_status RangeSearch::next_goal() {
  if (stage_ == Stage::kFirstGoal) {
    stage_ = Stage::kRegion;
    region_.assign(context_->ground(), context_->base(), context_->area.goal,
                   needs_sight() ? &sight_ : nullptr);
    if (!needs_sight()) return PF_OK;
    begin_sight();
  }
  if (stage_ == Stage::kClosest) return ++closest_index_ < closest_.size() ? PF_OK : PF_NO_PATH;
  const pf_status status = needs_sight() ? sight_.next_sector() : PF_NO_PATH;
  if (status != PF_NO_PATH || cost_ != kNoCost || !or_closest_) return status;
  stage_ = Stage::kClosest;
  closest_ = context_->nearest_reachable(context_->area.goal.target, &start_);
  closest_index_ = 0;
  return closest_.empty() ? PF_NO_PATH : PF_OK;
}

template <class Search>
void RangeSearch::begin_run(Search& search) {
  const MeshView& mesh = context_->ground();
  const MeshSpot from = start_.spots[runs_left_ - 1];
  if (stage_ == Stage::kClosest) {
    patience_ = UINT64_MAX;
    search.begin(mesh, from, closest_[closest_index_]);
  } else {
    patience_ = mesh.face_count() / 16 + 256;
    search.begin(mesh, from, region_);
  }
}

// A search for a region that is shut off would try every cone of sight in the mesh.
bool RangeSearch::reaches_region() {
  const MeshView& mesh = context_->ground();
  MeshReach& reach = context_->flood();
  reach.start_from(mesh, context_->agent().mesh.directed, start_.spots);
  const auto will_do = [&](uint32_t face) {
    return !mesh.is_closed(face) && reach.reaches(face) &&
           region_.nearest_spot(face, region_.hub(), kAllRound, HUGE_VAL);
  };
  if (needs_sight())
    return std::ranges::any_of(sight_.windows(), will_do, &TargetSight::Window::face);
  bool found = false;
  for_each_face_in_box(mesh, real(region_.hub()), region_.hub_radius(), [&](uint32_t face) {
    if (!found) mesh.for_each_piece(face, [&](uint32_t piece) { found = found || will_do(piece); });
  });
  return found;
}

Cost RangeSearch::read_path(const Polyanya& search, MeshSpot& end) {
  end = search.end();
  search.read_stops(context_->path.stops());
  return context_->path.cost(context_->ground(), start_.spots[runs_left_ - 1].at, end.at);
}

Cost RangeSearch::read_path(PricedSearch& search, MeshSpot& end) {
  return search.read_path(start_.spots[runs_left_ - 1],
                          stage_ == Stage::kRegion ? &region_ : nullptr, context_->path.stops(),
                          end);
}

void RangeSearch::keep_path(Cost cost, MeshSpot end) {
  const MeshView& mesh = context_->ground();
  if (cost >= cost_) return;
  cost_ = cost;
  context_->path.trace(mesh, {start_.position, start_.spots[runs_left_ - 1]},
                       {position_of(mesh, end), end});
  if (stage_ == Stage::kClosest) context_->area.shortfall = length(real(end.at) - region_.centre());
}

template <class Search>
pf_status RangeSearch::advance(Search& search, uint64_t work_budget, Effort& effort) {
  for (;;) {
    if (runs_left_ == 0) {
      const pf_status status = next_goal();
      if (status != PF_OK) return status == PF_NO_PATH && cost_ != kNoCost ? PF_OK : status;
      runs_left_ = start_.spots.size();
    }
    const Effort before = is_running_ ? Effort::of(search) : Effort{};
    if (!std::exchange(is_running_, true)) begin_run(search);
    const pf_status status = search.advance(std::min(work_budget, patience_));
    const uint64_t expanded = search.expanded() - before.expanded;
    work_budget -= expanded;
    patience_ -= expanded;
    effort.expanded += expanded;
    effort.generated += search.generated() - before.generated;
    if (status == PF_OUT_OF_NODES || (status == PF_IN_PROGRESS && patience_ != 0)) return status;
    if (status == PF_IN_PROGRESS && reaches_region()) {
      patience_ = UINT64_MAX;
      continue;
    }
    if (status == PF_OK) {
      MeshSpot end{};
      const Cost cost = read_path(search, end);
      if (cost == kNoCost) return PF_OUT_OF_NODES;
      keep_path(cost, end);
    }
    is_running_ = false;
    --runs_left_;
  }
}

template pf_status RangeSearch::advance(Polyanya&, uint64_t, Effort&);
template pf_status RangeSearch::advance(PricedSearch&, uint64_t, Effort&);

}  // namespace pf::rt
