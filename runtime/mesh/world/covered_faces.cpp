#include "runtime/mesh/world/covered_faces.hpp"

#include "runtime/mesh/locate.hpp"

namespace pf::rt {
namespace {

// An outline that only grazes a face leaves it alone.
constexpr int32_t kGrazeSteps = kSlackSteps / 2;

}  // namespace

bool CoveredFaces::allocate(const pf_allocator& allocator, const MeshView& mesh,
                            double radius_steps) {
  mesh_ = &mesh;
  radius_ = radius_steps;
  overlaps_ = GrowingList<Overlap>(allocator);
  clipper_ = Clipper(allocator);
  return place_of_.allocate(allocator, mesh.face_count(), kNoFace) &&
         chosen_.allocate(allocator, mesh.face_count());
}

double CoveredFaces::steps_up(const MeshView& mesh, uint32_t face, RealPoint point) const {
  return height_at(mesh, {settle(mesh, face, point), face}) * mesh_->lattice.steps_per_unit;
}

void CoveredFaces::measure(Overlap& overlap) {
  constexpr size_t kMostSamples = 4;
  const RealPoint centre = clipper_.centre();
  overlap.is_real = true;
  overlap.centre = rounded(centre);
  if (mesh_->heights.empty()) return;
  overlap.low = overlap.high = steps_up(*mesh_, overlap.face, centre);
  const GrowingList<RealPoint>& points = clipper_.points();
  for (size_t at = 0; at < points.size(); at += (points.size() + kMostSamples - 1) / kMostSamples) {
    const double height = steps_up(*mesh_, overlap.face, centre + (points[at] - centre) * 0.99);
    overlap.low = std::min(overlap.low, height);
    overlap.high = std::max(overlap.high, height);
  }
}

// Leaves the clipper with the part of the outline that lies on the face, unless that only grazes
// it.
bool CoveredFaces::clip_to(uint32_t face, const Outline& outline) {
  const std::span<const MeshEdge> edges = mesh_->edges_of(face);
  Bounds bounds{edges[0].from, edges[0].from};
  for (const MeshEdge& edge : edges) bounds = bounds.with(edge.from);
  clipper_.points().clear();
  if (!bounds.meets(outline.bounds)) return true;
  const auto keep_inside = [&](const MeshEdge& edge) {
    return clipper_.clip(edge.from, mesh_->end_of(edge), 0);
  };
  if (!clipper_.start_from(outline) || !std::ranges::all_of(edges, keep_inside)) return false;
  // Nearly every part has its centre deep inside. For the rest, cutting off the rim decides.
  return clipper_.points().empty() || outline.holds(rounded(clipper_.centre()), -2 * kGrazeSteps) ||
         clipper_.clip(outline.sides, kGrazeSteps);
}

bool CoveredFaces::list_overlaps(const Outline& outline) {
  for (const Overlap& overlap : overlaps_) place_of_[overlap.face] = kNoFace;
  overlaps_.clear();
  chosen_.clear();
  const FaceGrid& grid = mesh_->grid;
  const auto [low, high] = outline.bounds;
  const MeshPoint last{std::min(high.x, mesh_->extent.x), std::min(high.y, mesh_->extent.y)};
  for (int32_t row = std::max(low.y, 0) >> grid.shift; row <= last.y >> grid.shift; ++row) {
    for (int32_t column = std::max(low.x, 0) >> grid.shift; column <= last.x >> grid.shift;
         ++column) {
      for (const uint32_t face : grid.at(column, row)) {
        if (place_of_[face] != kNoFace) continue;
        if (!clip_to(face, outline) || !overlaps_.push({face})) return false;
        place_of_[face] = static_cast<uint32_t>(overlaps_.size()) - 1;
        if (!clipper_.points().empty()) measure(overlaps_.back());
      }
    }
  }
  return true;
}

void CoveredFaces::spread(const Outline& outline) {
  for (const Overlap& overlap : overlaps_) {
    if (overlap.is_real && (overlap.is_chosen || mesh_->heights.empty()))
      chosen_.push(overlap.face);
  }
  for (size_t next = 0; next < chosen_.size() && !mesh_->heights.empty(); ++next) {
    for (const MeshEdge& edge : mesh_->edges_of(chosen_[next])) {
      if (edge.twin == kNoEdge || place_of_[edge.beyond] == kNoFace) continue;
      Overlap& beyond = overlaps_[place_of_[edge.beyond]];
      if (beyond.is_real && beyond.may_join && !beyond.is_chosen &&
          outline.touches(edge.from, mesh_->end_of(edge), 0)) {
        beyond.is_chosen = true;
        chosen_.push(beyond.face);
      }
    }
  }
}

// A navmesh lies only near the ground that a game puts things on. So besides the floors that the
// obstacle pierces, it takes the one nearest to its base, and follows that up and down a slope.
bool CoveredFaces::find_under(const Outline& outline, double base, double height) {
  if (!list_overlaps(outline)) return false;
  base *= mesh_->lattice.steps_per_unit;
  height *= mesh_->lattice.steps_per_unit;
  const auto rise = [&](const Overlap& overlap) {
    return std::clamp(base, overlap.low, overlap.high) - base;
  };
  double nearest = INFINITY;
  for (const Overlap& overlap : overlaps_) {
    if (overlap.is_real && std::abs(rise(overlap)) < std::abs(nearest)) nearest = rise(overlap);
  }
  const bool stands = height == 0 || (nearest < height && -nearest <= height / 2 + radius_);
  const double reach =
      height > 0 ? height + radius_ : length(outline.bounds.high - outline.bounds.low) / 2;
  const double middle = height > 0 ? base : base + nearest;
  for (Overlap& overlap : overlaps_) {
    overlap.is_chosen = (stands && std::abs(rise(overlap) - nearest) <= kSnapSteps) ||
                        (overlap.high >= base && overlap.low < base + height - kSnapSteps);
    overlap.may_join = overlap.high >= middle - reach && overlap.low <= middle + reach;
  }
  spread(outline);
  return true;
}

bool CoveredFaces::find_round(const Outline& outline, const MeshView& other, uint32_t face) {
  if (!list_overlaps(outline)) return false;
  for (Overlap& overlap : overlaps_) {
    if (!overlap.is_real) continue;
    const RealPoint centre = real(overlap.centre);
    const RealPoint nearest = nearest_in_face(other, face, centre);
    const double aside = length(nearest - centre);
    const double rise = steps_up(*mesh_, overlap.face, centre) - steps_up(other, face, nearest);
    overlap.is_chosen = std::abs(rise) <= 4 * kSnapSteps + radius_ + aside;
    // A margin goes on over a step of any height, but not to the floor under the face.
    overlap.may_join = radius_ > 0 && aside > 0;
  }
  spread(outline);
  return true;
}

}  // namespace pf::rt
