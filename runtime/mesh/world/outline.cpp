#include "runtime/mesh/world/outline.hpp"

#include <array>
#include <tuple>

#include "runtime/mesh/margin.hpp"

namespace pf::rt {

bool Outline::holds(MeshPoint point, int32_t slack) const {
  return bounds.grown(slack).meets({point, point}) &&
         std::ranges::all_of(sides, [&](const OutlineSide& side) {
           return static_cast<double>(side_of(side.from, side.to, point)) >= -slack * side.length;
         });
}

bool Outline::touches(MeshPoint from, MeshPoint to, int32_t slack) const {
  if (!bounds.grown(slack).meets(Bounds::of(from, to))) return false;
  double enters = 0;
  double leaves = 1;
  for (const OutlineSide& side : sides) {
    const double before = side.depth(from) + slack;
    const double after = side.depth(to) + slack;
    if (before < 0 && after < 0) return false;
    if (before < 0) enters = std::max(enters, before / (before - after));
    if (after < 0) leaves = std::min(leaves, before / (before - after));
  }
  return enters <= leaves;
}

bool Clipper::start_from(const MeshView& mesh, uint32_t face) {
  points_.clear();
  return std::ranges::all_of(mesh.edges_of(face),
                             [&](const MeshEdge& edge) { return points_.push(real(edge.from)); });
}

bool Clipper::clip(std::span<const OutlineSide> sides, double inset) {
  for (const OutlineSide& side : sides) {
    if (points_.empty()) break;
    next_.clear();
    if (!next_.reserve(2 * points_.size())) return false;
    const auto depth = [&](RealPoint point) {
      return cross(real(side.to - side.from), point - real(side.from)) - inset * side.length;
    };
    RealPoint from = points_.back();
    double before = depth(from);
    for (const RealPoint to : points_) {
      const double after = depth(to);
      if ((before < 0) != (after < 0)) next_.add(from + (to - from) * (before / (before - after)));
      if (after >= 0) next_.add(to);
      from = to;
      before = after;
    }
    if (!points_.assign(next_)) return false;
  }
  return true;
}

RealPoint Clipper::centre() const {
  RealPoint sum{};
  for (const RealPoint point : points_) sum = sum + point;
  return sum * (1 / static_cast<double>(points_.size()));
}

bool Outlines::grow(std::span<const RealPoint> core, double radius) {
  GrowingList<RealPoint>& points = clipper_.points();
  if (radius == 0) return points.assign(core);
  points.clear();
  bool has_room = true;
  const auto round_off = [&](RealPoint centre, RealPoint normal_in, RealPoint normal_out) {
    for_each_corner_of_arc(normal_out, normal_in, [&](RealPoint offset) {
      has_room = has_room && points.push(centre + offset * radius);
    });
  };
  if (core.size() == 1) {
    round_off(core[0], {1, 0}, {-1, 0});
    round_off(core[0], {-1, 0}, {1, 0});
    return has_room;
  }
  const auto normal = [&](size_t side) {
    const RealPoint along = core[(side + 1) % core.size()] - core[side];
    return unit({along.y, -along.x});
  };
  for (size_t corner = 0; corner < core.size(); ++corner)
    round_off(core[corner], normal((corner + core.size() - 1) % core.size()), normal(corner));
  return has_room;
}

// Rounding can dent a polygon, so the corners where it no longer turns left are dropped.
bool Outlines::add_rounded() {
  const size_t first = sides_.size();
  if (!sides_.reserve(first + clipper_.points().size())) return false;
  const auto count = [&] { return sides_.size() - first; };
  const auto at = [&](size_t index) { return sides_[first + index % count()].from; };
  for (const RealPoint point : clipper_.points()) sides_.add({rounded(point)});
  for (size_t index = 0, sound = 0; count() >= 3 && sound < count();) {
    index %= count();
    if (side_of(at(index + count() - 1), at(index), at(index + 1)) > 0) {
      ++index;
      ++sound;
    } else {
      std::copy(&sides_[first + index] + 1, sides_.end(), &sides_[first + index]);
      sides_.truncate(sides_.size() - 1);
      sound = 0;
    }
  }
  if (count() < 3) {
    sides_.truncate(first);
    return true;
  }
  Bounds bounds{at(0), at(0)};
  for (size_t index = 0; index < count(); ++index) {
    sides_[first + index] = {at(index), at(index + 1), length(at(index + 1) - at(index))};
    bounds = bounds.with(at(index));
  }
  return ranges_.push({static_cast<uint32_t>(first), static_cast<uint32_t>(count()), bounds});
}

bool Outlines::add(std::span<const RealPoint> core, double radius, MeshPoint extent) {
  // Cutting it to a frame round the mesh keeps its coordinates within the lattice's arithmetic.
  const auto [low, high] = Bounds{{}, extent}.grown(64 * kSlackSteps);
  const std::array<MeshPoint, 4> corners{low, {high.x, low.y}, high, {low.x, high.y}};
  std::array<OutlineSide, 4> frame{};
  for (size_t side = 0; side < 4; ++side) frame[side] = {corners[side], corners[(side + 1) % 4], 1};
  if (!grow(core, radius)) return false;
  const auto is_framed = [box = Bounds{low, high}](RealPoint point) {
    return point.x >= box.low.x && point.x <= box.high.x && point.y >= box.low.y &&
           point.y <= box.high.y;
  };
  if (!std::ranges::all_of(clipper_.points(), is_framed)) {
    if (!clipper_.clip(frame, 0)) return false;
    for (RealPoint& point : clipper_.points())
      point = {std::clamp<double>(point.x, low.x, high.x),
               std::clamp<double>(point.y, low.y, high.y)};
  }
  return add_rounded();
}

void Outlines::sort() {
  const auto corner = [](const OutlineSide& side) { return std::pair(side.from.x, side.from.y); };
  std::ranges::sort(ranges_, [&](const Range& a, const Range& b) {
    if (a.bounds.low.x != b.bounds.low.x) return a.bounds.low.x < b.bounds.low.x;
    return std::ranges::lexicographical_compare(outline_of(a).sides, outline_of(b).sides, {},
                                                corner, corner);
  });
}

}  // namespace pf::rt
