#include "runtime/mesh/goals/target_sight.hpp"

#include <tuple>

namespace pf::rt {
namespace {

// Directions are counted along the sides of a diamond, so that each is a lattice point.
constexpr int32_t kQuarterTurn = 1 << 28;
constexpr int32_t kWholeTurn = 4 * kQuarterTurn;

MeshPoint ray_after(int32_t turned) {
  MeshPoint ray{kQuarterTurn - turned % kQuarterTurn, turned % kQuarterTurn};
  for (; turned >= kQuarterTurn; turned -= kQuarterTurn) ray = {-ray.y, ray.x};
  return ray;
}

Wedge sector_between(int32_t first, int32_t last) { return {ray_after(first), ray_after(last)}; }

// Both are less than a half turn.
std::optional<Wedge> overlap_of(const Wedge& one, const Wedge& other) {
  const Wedge both{one.holds(other.right) ? other.right : one.right,
                   one.holds(other.left) ? other.left : one.left};
  if (!other.holds(both.right) || cross(both.right, both.left) <= 0) return std::nullopt;
  return both;
}

// An outline can run up a stair and on round the storey above. Such a wall is further above or
// below the spot than the way to it through the eye is long.
bool is_level_with(const MeshView& mesh, uint32_t wall, MeshPoint eye, MeshSpot spot) {
  const MeshEdge& own = mesh.edges[wall];
  const RealPoint nearest = nearest_on_segment(real(own.from), real(mesh.end_of(own)), real(eye));
  const double rise =
      height_at(mesh, {settle(mesh, own.face, nearest), own.face}) - height_at(mesh, spot);
  return std::abs(rise) * mesh.lattice.steps_per_unit <=
         length(nearest - real(eye)) + length(spot.at - eye) + kSnapSteps;
}

}  // namespace

bool TargetSight::allocate(const pf_allocator& allocator, uint32_t vertex_count,
                           uint32_t face_count) {
  return windows_.allocate(allocator, 2 * size_t{face_count} + 16) &&
         walls_.allocate(allocator, size_t{vertex_count} + face_count);
}

void TargetSight::begin(const MeshView& mesh, MeshPoint eye, const MeshSpots& spots, double reach) {
  mesh_ = &mesh;
  eye_ = eye;
  spots_ = spots;
  reach_ = reach;
  turned_ = 0;
  width_ = kWholeTurn;
  walls_.clear();
  has_every_wall_ = true;
}

void TargetSight::add_outline(MeshSpot beside) {
  const MeshView& mesh = *mesh_;
  uint32_t first = kNoEdge;
  for (uint32_t edge = mesh.faces[beside.face].first_edge;
       edge < mesh.faces[beside.face + 1].first_edge; ++edge) {
    const uint32_t wall = last_edge_around(mesh, edge, false);
    if (mesh.across(wall) == kNoEdge &&
        (first == kNoEdge || distance_to(wall, beside.at) < distance_to(first, beside.at)))
      first = wall;
  }
  if (first == kNoEdge) return;
  const std::span<const uint32_t> known = walls_;
  bool is_new = false;
  uint32_t wall = first;
  do {
    const Wedge wedge = wedge_of(wall);
    if (cross(wedge.right, wedge.left) > 0 && distance_to(wall, eye_) <= reach_ &&
        is_level_with(mesh, wall, eye_, beside)) {
      if (!std::exchange(is_new, true) && std::ranges::find(known, wall) != known.end()) return;
      has_every_wall_ &= walls_.try_push(wall);
    }
    wall = last_edge_around(mesh, mesh.edges[wall].next, false);
  } while (wall != first);
}

pf_status TargetSight::next_sector() {
  if (turned_ == kWholeTurn) return PF_NO_PATH;
  while (!spread()) {
    if (width_ == 1 || !has_every_wall_) return PF_OUT_OF_NODES;
    width_ = std::min(width_ / 2, kQuarterTurn);
  }
  turned_ += width_;
  if (width_ < kQuarterTurn && turned_ % (2 * width_) == 0) width_ *= 2;
  std::ranges::sort(windows_, {}, [](const Window& window) {
    return std::tuple(window.face, window.edge, window.wedge.right.x, window.wedge.right.y);
  });
  return PF_OK;
}

std::span<const TargetSight::Window> TargetSight::windows_in(uint32_t face) const {
  return std::ranges::equal_range(windows(), face, {}, &Window::face);
}

void TargetSight::pass(const Cone& cone) {
  const std::optional<Wedge> wedge =
      width_ == kWholeTurn ? cone.wedge : overlap_of(cone.wedge, sector_);
  if (wedge && distance_to(cone.edge, eye_) <= reach_)
    has_room_ &= windows_.try_push({mesh_->edges[cone.edge].face, cone.edge, *wedge});
}

bool TargetSight::spread() {
  windows_.clear();
  has_room_ = has_every_wall_;
  sector_ = sector_between(turned_, turned_ + width_);
  for (const MeshSpot& spot : spots_) {
    for_each_face_at(*mesh_, spot, [&](uint32_t face) {
      has_room_ &= windows_.try_push({face, kNoEdge, kAllRound});
    });
    look_around(*mesh_, {eye_, spot.face}, *this);
  }
  const int32_t part = std::min(width_, kQuarterTurn);
  for (int32_t from = turned_; !walls_.empty() && from < turned_ + width_; from += part)
    enter_by_walls(sector_between(from, from + part));
  for (size_t next = 0; has_room_ && next < windows_.size(); ++next) {
    const Window window = windows_[next];
    if (window.edge != kNoEdge) look_across(*mesh_, eye_, {window.edge, window.wedge}, *this);
  }
  return has_room_;
}

// Turns a ray through the sector. The first wall changes only where it ends, or where another
// begins in front of it.
void TargetSight::enter_by_walls(const Wedge& sector) {
  for (MeshPoint ray = sector.right; cross(ray, sector.left) > 0;) {
    const uint32_t first = first_wall_along(ray);
    const Wedge own = first != kNoEdge ? wedge_of(first) : sector;
    MeshPoint end = cross(own.left, sector.left) > 0 ? own.left : sector.left;
    for (const uint32_t wall : walls_) {
      const MeshPoint begins = wedge_of(wall).right;
      if (cross(ray, begins) > 0 && cross(begins, end) > 0 &&
          (first == kNoEdge || side_of(own.right, own.left, begins) > 0))
        end = begins;
    }
    if (first != kNoEdge) pass({first, {ray, end}});
    ray = end;
  }
}

// The first wall that is met just to the left of the ray. Of walls one above another, it is the
// one that was found first.
uint32_t TargetSight::first_wall_along(MeshPoint ray) const {
  uint32_t first = kNoEdge;
  Wedge front{};
  double least = HUGE_VAL;
  for (const uint32_t wall : walls_) {
    const Wedge own = wedge_of(wall);
    if (cross(own.right, ray) < 0 || cross(ray, own.left) <= 0) continue;
    const double distance = static_cast<double>(cross(own.right, own.left)) /
                            static_cast<double>(cross(ray, own.left - own.right)) * length(ray);
    const bool is_nearer = own.right == front.right ? side_of(front.right, front.left, own.left) > 0
                                                    : distance < least - 1;
    if (!is_nearer) continue;
    first = wall;
    front = own;
    least = distance;
  }
  return first;
}

// Its rays end at the ends of the wall.
Wedge TargetSight::wedge_of(uint32_t wall) const {
  return {mesh_->end_of(mesh_->edges[wall]) - eye_, mesh_->edges[wall].from - eye_};
}

double TargetSight::distance_to(uint32_t edge, MeshPoint point) const {
  const MeshEdge& own = mesh_->edges[edge];
  return distance_to_segment(real(own.from), real(mesh_->end_of(own)), real(point));
}

}  // namespace pf::rt
