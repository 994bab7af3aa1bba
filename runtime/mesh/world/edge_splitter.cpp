// A crossing is seldom a lattice point. It is rounded into its outline, so that a straight cut has
// no bumps for a path to bend at, and never into the ground from a wall, so that a path or a link
// that touched the wall still stands. Each face stays star-shaped about its centre, so its border
// never crosses itself.
#include "runtime/mesh/world/edge_splitter.hpp"

#include <tuple>

namespace pf::rt {
namespace {

// Both in steps, and small enough that together they stay within the slack.
constexpr double kCornerOnEdge = 4;
constexpr int32_t kLeastApart = 6;

}  // namespace

void EdgeSplitter::begin(const MeshView& mesh, uint32_t edge) {
  mesh_ = &mesh;
  edge_ = std::min(edge, mesh.edges[edge].twin);
  reversed_ = edge_ != edge;
  from_ = mesh.edges[edge_].from;
  to_ = mesh.end_of(mesh.edges[edge_]);
  length_ = length(to_ - from_);
  missed_one_ = false;
  cuts_.clear();
  splits_.clear();
}

bool EdgeSplitter::add_cut(RealPoint at, MeshPoint from, MeshPoint to) {
  const double progress = dot(at - real(from_), real(to_ - from_)) / length_;
  return progress <= kLeastApart || progress >= length_ - kLeastApart ||
         cuts_.push({progress, at, from, to});
}

bool EdgeSplitter::add(const Outline& outline) {
  if (!outline.bounds.grown(kSlackSteps).meets(Bounds::of(from_, to_))) return true;
  return std::ranges::all_of(outline.sides, [&](const OutlineSide& side) {
    const auto before = static_cast<double>(side_of(from_, to_, side.from));
    const auto after = static_cast<double>(side_of(from_, to_, side.to));
    if (std::abs(before) <= kCornerOnEdge * length_ &&
        !add_cut(real(side.from), side.from, side.from)) {
      return false;
    }
    return before * after >= 0 ||
           add_cut(real(side.from) + real(side.to - side.from) * (before / (before - after)),
                   side.from, side.to);
  });
}

bool EdgeSplitter::can_split_at(MeshPoint point) const {
  const auto turns_round = [&](RealPoint centre, double sense) {
    const RealPoint last = real(splits_.empty() ? from_ : splits_.back());
    return sense * cross(real(point) - last, centre - real(point)) > 0 &&
           sense * cross(real(to_ - point), centre - real(point)) > 0;
  };
  const bool is_wall = mesh_->edges[edge_].twin == kNoEdge;
  return Bounds{{}, mesh_->extent}.meets({point, point}) && turns_round(centres_[0], 1) &&
         (is_wall ? side_of(from_, to_, point) <= 0 : turns_round(centres_[1], -1));
}

bool EdgeSplitter::split_near(const Cut& cut, int32_t reach) {
  constexpr double kForLyingOutside = 100;
  const MeshPoint centre = rounded(cut.at);
  MeshPoint best{};
  double least = INFINITY;
  for (int32_t y = -reach; y <= reach; ++y) {
    for (int32_t x = -reach; x <= reach; ++x) {
      const MeshPoint point = centre + MeshPoint{x, y};
      const RealPoint offset = real(point) - cut.at;
      const double cost =
          dot(offset, offset) + (side_of(cut.from, cut.to, point) < 0 ? kForLyingOutside : 0);
      if (cost >= least || !can_split_at(point)) continue;
      best = point;
      least = cost;
    }
  }
  if (least < INFINITY) splits_.add(best);
  return least < INFINITY;
}

bool EdgeSplitter::finish() {
  if (cuts_.empty()) return true;
  if (!splits_.reserve(cuts_.size())) return false;
  const MeshEdge& own = mesh_->edges[edge_];
  centres_[0] = centre_of(*mesh_, own.face);
  if (own.twin != kNoEdge) centres_[1] = centre_of(*mesh_, own.beyond);
  std::ranges::sort(cuts_, {}, [](const Cut& cut) {
    return std::tuple(cut.progress, cut.from.x, cut.from.y, cut.to.x, cut.to.y);
  });
  double last = 0;
  for (const Cut& cut : cuts_) {
    if (cut.progress - last <= kLeastApart) continue;
    if (split_near(cut, 2) || split_near(cut, kLeastApart)) {
      last = cut.progress;
    } else {
      missed_one_ = true;
    }
  }
  if (reversed_) std::ranges::reverse(splits_);
  return true;
}

}  // namespace pf::rt
