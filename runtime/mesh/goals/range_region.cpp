#include "runtime/mesh/goals/range_region.hpp"

#include "runtime/mesh/near_faces.hpp"

namespace pf::rt {
namespace {

// The height of the floor that the target stands on, or else of the ground nearest to it.
double height_of_target(const MeshView& built, const pf_position& target, MeshSpots spots) {
  if (spots.empty() && built.unshrunk != nullptr) {
    const MeshSpots by_wall = locate(*built.unshrunk, target);
    if (!by_wall.empty()) return height_at(*built.unshrunk, by_wall.front());
  }
  if (spots.empty()) spots = nearest_spots(built, target, HUGE_VAL);
  return spots.empty() ? target.height : height_at(built, spots.front());
}

}  // namespace

bool is_well_formed(const MeshView& mesh, const pf_mesh_goal& goal) {
  const RealPoint centre = mesh.lattice.to_steps(goal.target);
  const RealPoint outside = centre - clamped(mesh, centre);
  // Sight is traced in whole numbers, which must not overflow.
  const double furthest = (goal.flags & PF_GOAL_IN_SIGHT) != 0 ? kLatticeSide - 1 : 0x1p60;
  return (goal.flags & ~uint32_t{PF_GOAL_IN_SIGHT}) == 0 && goal.range >= 0 && goal.rise >= 0 &&
         std::abs(outside.x) <= furthest && std::abs(outside.y) <= furthest &&
         std::isfinite(goal.target.height);
}

/// One call of `nearest_spot`, and the best that it has found.
struct RangeRegion::Look {
  uint32_t face;
  MeshPoint apex;
  Wedge wedge;
  double bound;
  MeshPoint eye{};
  Wedge window = kAllRound;
  std::optional<MeshSpot> best;

  void keep(MeshSpot spot) {
    best = spot;
    bound = length(spot.at - apex);
  }
};

void RangeRegion::assign(const MeshView& mesh, const MeshView& built, const pf_mesh_goal& goal,
                         const TargetSight* sight) {
  mesh_ = &mesh;
  sight_ = sight;
  const double steps_per_unit = mesh.lattice.steps_per_unit;
  const MeshSpots spots = locate(built, goal.target);
  centre_ = spots.empty() ? mesh.lattice.to_steps(goal.target) : real(spots.front().at);
  hub_ = rounded(clamped(mesh, centre_));
  const double outside = length(centre_ - clamped(mesh, centre_));
  radius_ = std::min(goal.range * steps_per_unit, outside + 2.0 * kLatticeSide);
  const double rim = radius_ + 2 * kRimSteps;
  hub_radius_ = std::sqrt(std::max(rim - outside, 0.0) * (rim + outside)) + 1;

  lowest_ = -HUGE_VAL;
  highest_ = HUGE_VAL;
  if (built.detail().heights.empty()) return;
  const double height = height_of_target(built, goal.target, spots);
  const double rise = (goal.rise != 0 ? goal.rise : goal.range) + kSnapSteps / steps_per_unit;
  lowest_ = height - rise;
  highest_ = height + rise;
}

std::optional<MeshSpot> RangeRegion::nearest_spot(uint32_t face, MeshPoint apex, const Wedge& wedge,
                                                  double bound) const {
  Look look{face, apex, wedge, bound};
  if (sight_ == nullptr) {
    look_through(look);
    return look.best;
  }
  look.eye = sight_->eye();
  for (const TargetSight::Window& window : sight_->windows_in(face)) {
    look.window = window.wedge;
    look_through(look);
  }
  return look.best;
}

void RangeRegion::look_through(Look& look) const {
  // Most faces that a search crosses have an edge with the whole circle beyond it.
  const double rim = radius_ + kRimSteps;
  for (const MeshEdge& edge : mesh_->edges_of(look.face)) {
    const RealPoint along = real(mesh_->end_of(edge) - edge.from);
    const double depth = cross(along, centre_ - real(edge.from));
    if (depth < 0 && depth * depth > rim * rim * dot(along, along)) return;
  }
  ConvexPart part(*mesh_, look.face);
  part.cut(look.apex, look.wedge);
  part.cut(look.eye, look.window);
  const std::optional<MeshPoint> point = nearest_point(part, look);
  if (!point) return;
  const MeshSpot spot{*point, look.face};
  const double height = lowest_ == -HUGE_VAL ? 0 : height_at(*mesh_, spot);
  if (height >= lowest_ && height <= highest_) {
    look.keep(spot);
  } else {
    look_between_heights(part, look);
  }
}

// Tries each triangle of the ground under the part, as heights.hpp divides it.
void RangeRegion::look_between_heights(const ConvexPart& part, Look& look) const {
  const MeshView& built = mesh_->built();
  const MeshView& detail = built.detail();
  const auto look_at_fan = [&](uint32_t face, uint32_t below) {
    const std::span<const MeshEdge> edges = detail.edges_of(face);
    for (size_t i = 2; i < edges.size(); ++i) {
      ConvexPart between = part;
      if (!cut_to_heights(detail, {&edges[0], &edges[i - 1], &edges[i]}, between)) continue;
      if (const std::optional<MeshPoint> point = nearest_point(between, look))
        look.keep({*point, look.face, below});
    }
  };
  const uint32_t whole = mesh_->whole_face(look.face);
  if (&detail == &built) return look_at_fan(whole, kNoFace);

  RealPoint low{HUGE_VAL, HUGE_VAL};
  RealPoint high{0, 0};
  for (const MeshEdge& edge : mesh_->edges_of(look.face)) {
    low = {std::min<double>(low.x, edge.from.x), std::min<double>(low.y, edge.from.y)};
    high = {std::max<double>(high.x, edge.from.x), std::max<double>(high.y, edge.from.y)};
  }
  const double rim = radius_ + kRimSteps;
  low = {std::max(low.x, centre_.x - rim), std::max(low.y, centre_.y - rim)};
  high = {std::min(high.x, centre_.x + rim), std::min(high.y, centre_.y + rim)};
  for_each_face_in_box(detail, low, high, [&](uint32_t face) {
    if (std::ranges::count(built.surface.over(face), whole) != 0) look_at_fan(face, face);
  });
}

// Cuts the part down to where a triangle is between the heights. False if it nowhere is.
bool RangeRegion::cut_to_heights(const MeshView& detail, std::array<const MeshEdge*, 3> corners,
                                 ConvexPart& part) const {
  const auto& [a, b, c] = corners;
  const double base = detail.height_of(*a);
  const auto [low, high] = std::minmax({base, detail.height_of(*b), detail.height_of(*c)});
  const auto area = static_cast<double>(side_of(a->from, b->from, c->from));
  if (area == 0 || low > highest_ || high < lowest_) return false;
  for (size_t i = 0; i < 3; ++i)
    part.cut(HalfPlane::left_of(corners[i]->from, corners[(i + 1) % 3]->from - corners[i]->from));
  const RealPoint level = real(c->from - a->from) * (detail.height_of(*b) - base) -
                          real(b->from - a->from) * (detail.height_of(*c) - base);
  const RealPoint slope = RealPoint{level.y, -level.x} * (1 / area);
  const auto contour = [&](double height) {
    return real(a->from) + slope * ((height - base) / dot(slope, slope));
  };
  if (low < lowest_) part.cut({contour(lowest_), unit(slope)});
  if (high > highest_) part.cut({contour(highest_), unit(slope) * -1});
  return true;
}

// A path must end on the lattice. The point is kept inside the circle unless the part only touches
// that, and is moved in from the borders if rounding would take it across one.
std::optional<MeshPoint> RangeRegion::nearest_point(const ConvexPart& part,
                                                    const Look& look) const {
  const RealPoint apex = real(look.apex);
  const double rim = radius_ + kRimSteps;
  const std::optional<RealPoint> loose = part.nearest_to(apex, centre_, rim, 0);
  if (!loose || length(*loose - apex) >= look.bound) return std::nullopt;
  const auto is_inside = [&](MeshPoint point) {
    return depth_in(*mesh_, look.face, point) >= 0 && look.wedge.holds(point - look.apex) &&
           look.window.holds(point - look.eye);
  };
  if (rounded(*loose) == look.apex && is_inside(look.apex)) return look.apex;
  for (const double radius : {std::max(radius_ - kRimSteps, 0.0), rim}) {
    for (const double inset : {0.0, 0.75}) {
      const std::optional<RealPoint> exact = part.nearest_to(apex, centre_, radius, inset);
      if (!exact) break;
      const MeshPoint point = rounded(*exact);
      if (!is_inside(point)) continue;
      return length(point - look.apex) < look.bound ? std::optional(point) : std::nullopt;
    }
  }
  return std::nullopt;
}

}  // namespace pf::rt
