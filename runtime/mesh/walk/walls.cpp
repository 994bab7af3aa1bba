// A ray is a walk along a line. A move is a series of rays: where one meets a wall, the agent goes
// to the point of that wall which is nearest to the target, and if that is the wall's end it sets
// off again from there. Each round ends nearer to the target, so the series ends.
#include "runtime/mesh/walk/walls.hpp"

#include "runtime/mesh/line_walk.hpp"
#include "runtime/mesh/sight.hpp"

namespace pf::rt {
namespace {

// The target, brought within the range in which tests of side are exact.
MeshPoint aim_at(MeshPoint from, RealPoint target) {
  constexpr double kLongest = kLatticeSide - 1;
  const RealPoint step = target - real(from);
  const double longest = std::max(std::abs(step.x), std::abs(step.y));
  if (longest <= kLongest) [[likely]]
    return rounded(target);
  return from + rounded(step * (kLongest / longest));
}

MeshPoint along(const MeshView& mesh, uint32_t edge) {
  return mesh.end_of(mesh.edges[edge]) - mesh.edges[edge].from;
}

// The walls that leave and that reach the vertex of `edge`.
[[gnu::noinline]] std::array<uint32_t, 2> walls_at(const MeshView& mesh, uint32_t edge) {
  return {last_edge_around(mesh, edge, false), mesh.previous(last_edge_around(mesh, edge, true))};
}

uint32_t face_under_wall(const MeshView& mesh, uint32_t wall, RealPoint point) {
  const auto reaches_point = [&](const MeshEdge& part) {
    return dot(point - real(mesh.detail().end_of(part)), real(along(mesh, wall))) <= 0;
  };
  return follow_wall_below(mesh, wall, reaches_point).face;
}

// The spot beside a point of a wall. It is rounded towards the ground, which mostly keeps it there.
MeshSpot spot_on_wall(const MeshView& mesh, uint32_t wall, RealPoint point) {
  const MeshPoint direction = along(mesh, wall);
  const auto round = [](double value, bool up) {
    const auto whole = static_cast<int32_t>(value);
    return whole + static_cast<int32_t>(up & (whole < value));
  };
  const MeshView& detail = mesh.detail();
  const uint32_t face = mesh.edges[wall].face;
  const uint32_t below = &detail == &mesh ? face : face_under_wall(mesh, wall, point);
  MeshPoint at{round(point.x, direction.y < 0), round(point.y, direction.x > 0)};
  if (!face_holds(detail, below, at)) at = settle(detail, below, point);
  return {at, face, &detail == &mesh ? kNoFace : below};
}

RealPoint nearest_on_edge(const MeshView& mesh, uint32_t edge, RealPoint point) {
  return nearest_on_segment(real(mesh.edges[edge].from), real(mesh.end_of(mesh.edges[edge])),
                            point);
}

// Where a line that was stopped meets its wall.
RealPoint stopping_point(const MeshView& mesh, const LineEnd& end, MeshPoint from, MeshPoint to) {
  const MeshPoint start = mesh.edges[end.edge].from;
  if (end.at_vertex) return real(start);
  const MeshPoint wall = along(mesh, end.edge);
  return real(start) + real(wall) * (static_cast<double>(side_of(from, start, to)) /
                                     static_cast<double>(cross(to - from, wall)));
}

// Paths touch corners, so an agent that follows one in floats may clip a wall by a hair, and must
// still get past. This gives an end of the wall that is within `snap` of the line, and on the way.
// A step that `may_go_back` also takes one just behind its start.
std::optional<MeshPoint> grazed_end(const MeshView& mesh, uint32_t wall, MeshPoint from,
                                    MeshPoint to, double snap, bool may_go_back) {
  const MeshPoint heading = to - from;
  const double slack = snap * length(heading);
  for (const MeshPoint end : {mesh.edges[wall].from, mesh.end_of(mesh.edges[wall])}) {
    if (std::abs(static_cast<double>(cross(heading, end - from))) <= slack &&
        static_cast<double>(dot(heading, end - from)) > (may_go_back ? -slack : 0) &&
        dot(heading, to - end) > 0) {
      return end;
    }
  }
  return std::nullopt;
}

// Of the two sides of a wall with no thickness, takes the one that leads further.
LineEnd walk_furthest(const MeshView& mesh, MeshSpot from, MeshPoint to) {
  const LineEnd left = walk_line(mesh, from, to, true, [](uint32_t, uint32_t, bool) {});
  if (!left.forked || left.arrived()) return left;
  const LineEnd right = walk_line(mesh, from, to, false);
  const auto gone = [&](const LineEnd& end) {
    return length(stopping_point(mesh, end, from.at, to) - real(from.at));
  };
  return right.arrived() || gone(right) > gone(left) ? right : left;
}

}  // namespace

[[gnu::flatten]] WallHit cast_ray(const MeshView& mesh, MeshSpot from, RealPoint target,
                                  double snap) {
  const MeshPoint to = aim_at(from.at, target);
  const LineEnd end = walk_furthest(mesh, from, to);
  if (end.arrived()) return {{to, end.face}, {}};
  uint32_t wall = end.edge;
  if (end.at_vertex) {
    const auto [out, in] = walls_at(mesh, end.edge);
    const auto facing = [&](uint32_t edge) {
      return dot(to_the_left(along(mesh, edge)), real(to - from.at));
    };
    wall = facing(out) <= facing(in) ? out : in;
  }
  const RealPoint normal = to_the_left(along(mesh, wall));
  if (dot(normal, real(mesh.edges[wall].from) - target) <= snap) [[unlikely]] {
    const RealPoint nearest = nearest_on_edge(mesh, wall, target);
    if (length(nearest - target) <= snap) return {spot_on_wall(mesh, wall, nearest), {}};
  }
  return {spot_on_wall(mesh, wall, stopping_point(mesh, end, from.at, to)), normal};
}

[[gnu::flatten]] MeshSpot slide(const MeshView& mesh, MeshSpot from, RealPoint target,
                                double snap) {
  // The limit only guards against rounding, for a target that is very far away.
  for (size_t round = 0; round < mesh.edges.size(); ++round) {
    const MeshPoint to = aim_at(from.at, target);
    const LineEnd end = walk_furthest(mesh, from, to);
    if (end.arrived()) return {to, end.face};
    uint32_t wall = end.edge;
    if (end.at_vertex) {
      const MeshPoint vertex = mesh.edges[end.edge].from;
      const auto [out, in] = walls_at(mesh, end.edge);
      const double by_out = dot(unit(real(along(mesh, out))), target - real(vertex));
      const double by_in = dot(unit(real(-along(mesh, in))), target - real(vertex));
      if (std::max(by_out, by_in) < 1) return {vertex, end.face};
      wall = by_out >= by_in ? out : in;
    } else if (const auto corner = grazed_end(mesh, wall, from.at, to, snap, round == 0)) {
      from = {*corner, end.face};
      continue;
    }
    from = spot_on_wall(mesh, wall, nearest_on_edge(mesh, wall, target));
    if (from.at != mesh.edges[wall].from && from.at != mesh.end_of(mesh.edges[wall])) break;
  }
  return from;
}

std::optional<WallHit> nearest_wall(const MeshView& mesh, MeshSpot from, double radius,
                                    MeshReach& flood) {
  std::optional<WallHit> nearest;
  flood.spread(mesh, from.face, [&](uint32_t edge) {
    const RealPoint point = nearest_on_edge(mesh, edge, real(from.at));
    const double distance = length(point - real(from.at));
    if (distance > radius) return false;
    if (mesh.across(edge) != kNoEdge) return true;
    // The flood may have climbed to another floor, but the nearest wall of this one is in sight.
    const MeshSpot spot = spot_on_wall(mesh, edge, point);
    const MeshSpot above = spot.below == kNoFace ? spot : spot_over(mesh, {spot.at, spot.below});
    if ((nearest && distance == radius) || above.face == kNoFace || !in_sight(mesh, from, above))
      return false;
    radius = distance;
    nearest = {
        spot, distance > kSnapSteps ? unit(real(from.at) - point) : to_the_left(along(mesh, edge))};
    return false;
  });
  return nearest;
}

}  // namespace pf::rt
