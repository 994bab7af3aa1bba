#include "runtime/mesh/polyanya_solver.hpp"

namespace pf::rt {

bool PolyanyaSolver::allocate(MeshContext& context) {
  context_ = &context;
  const BakedMesh& mesh = context.agent().mesh;
  const uint32_t vertices = std::max(mesh.merged.vertex_count, mesh.unmerged.vertex_count);
  const uint32_t faces = std::max(mesh.merged.face_count(), mesh.unmerged.face_count());
  const uint32_t capacity = context.options().node_capacity;
  return context.reserve_path(vertices) &&
         search_.allocate(allocator(), vertices, capacity != 0 ? capacity : 4 * faces + 4096);
}

void PolyanyaSolver::begin(const Task<MeshPlace>& task) {
  SolverBase::begin(task);
  cost_ = kNoCost;
  effort_ = {};
  begin_from(0);
}

void PolyanyaSolver::begin_from(size_t pair) {
  const SpotPairs pairs{ends_};
  for (pair_ = pair; pair_ < pairs.count(); ++pair_) {
    if (pairs.on_one_island(context_->ground(), pair_))
      return search_.begin(context_->ground(), pairs.start(pair_).spot, pairs.goal(pair_).spot);
  }
}

pf_status PolyanyaSolver::advance(uint64_t work_budget) {
  const SpotPairs pairs{ends_};
  for (; pair_ < pairs.count(); begin_from(pair_ + 1)) {
    const Effort before = Effort::of(search_);
    const pf_status status = search_.advance(work_budget);
    work_budget -= search_.expanded() - before.expanded;
    effort_.expanded += search_.expanded() - before.expanded;
    effort_.generated += search_.generated() - before.generated;
    if (status == PF_NO_PATH) continue;
    if (status != PF_OK) return status;

    MeshPath& path = context_->path;
    search_.read_stops(path.stops());
    const Cost cost =
        path.cost(search_.mesh(), pairs.start(pair_).spot.at, pairs.goal(pair_).spot.at);
    if (cost < cost_) path.trace(search_.mesh(), pairs.start(pair_), pairs.goal(pair_));
    cost_ = std::min(cost_, cost);
  }
  return found(cost_);
}

}  // namespace pf::rt
