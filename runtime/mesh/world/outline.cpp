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

bool Clipper::start_from(const Outline& outline) {
  if (!points_.resize(outline.sides.size())) return false;
  std::ranges::transform(outline.sides, points_.begin(),
                         [](const OutlineSide& side) { return real(side.from); });
  return true;
}

bool Clipper::clip(MeshPoint line_from, MeshPoint line_to, double inset) {
  const RealPoint along = real(line_to - line_from);
  const double margin = inset == 0 ? 0 : inset * length(along);
  const auto depth = [&](RealPoint point) {
    return cross(along, point - real(line_from)) - margin;
  };
  // Most lines leave all of the polygon, or none.
  size_t kept = 0;
  for (const RealPoint point : points_) kept += depth(point) >= 0 ? 1 : 0;
  if (kept == 0) points_.clear();
  if (kept == points_.size()) return true;
  next_.clear();
  if (!next_.reserve(2 * points_.size())) return false;
  RealPoint from = points_.back();
  double before = depth(from);
  for (const RealPoint to : points_) {
    const double after = depth(to);
    if ((before < 0) != (after < 0)) next_.add(from + (to - from) * (before / (before - after)));
    if (after >= 0) next_.add(to);
    from = to;
    before = after;
  }
  return points_.assign(next_);
}

bool Clipper::clip(std::span<const OutlineSide> sides, double inset) {
  return std::ranges::all_of(
      sides, [&](const OutlineSide& side) { return clip(side.from, side.to, inset); });
}

RealPoint Clipper::centre() const {
  RealPoint sum{};
  for (const RealPoint point : points_) sum = sum + point;
  return sum * (1 / static_cast<double>(points_.size()));
}

Outlines::Outlines(const pf_allocator& allocator)
    : sides_(allocator), ranges_(allocator), clipper_(allocator) {
  RealPoint* corner = unit_circle_.data();
  for (const double x : {-1, 1})
    for_each_corner_of_arc({x, 0}, {-x, 0}, [&](RealPoint offset) { *corner++ = offset; });
}

bool Outlines::grow(std::span<const RealPoint> core, double radius) {
  GrowingList<RealPoint>& points = clipper_.points();
  if (radius == 0) return points.assign(core);
  if (core.size() == 1) {
    if (!points.assign(unit_circle_)) return false;
    for (RealPoint& point : points) point = core[0] + point * radius;
    return true;
  }
  const auto normal = [&](size_t side) {
    const RealPoint along = core[(side + 1) % core.size()] - core[side];
    return unit({along.y, -along.x});
  };
  points.clear();
  bool has_room = true;
  for (size_t corner = 0; corner < core.size(); ++corner) {
    const RealPoint normal_in = normal((corner + core.size() - 1) % core.size());
    for_each_corner_of_arc(normal(corner), normal_in, [&](RealPoint offset) {
      has_room = has_room && points.push(core[corner] + offset * radius);
    });
  }
  return has_room;
}

// Rounding can dent a polygon, so the corners where it no longer turns left are dropped.
bool Outlines::add_rounded() {
  const size_t first = sides_.size();
  size_t count = clipper_.points().size();
  if (!sides_.reserve(first + count)) return false;
  OutlineSide* const sides = sides_.data() + first;
  for (size_t index = 0; index < count; ++index)
    sides[index].from = rounded(clipper_.points()[index]);
  const auto after = [&](size_t index) { return index + 1 < count ? index + 1 : 0; };
  for (size_t index = 0, sound = 0; count >= 3 && sound < count;) {
    if (side_of(sides[(index > 0 ? index : count) - 1].from, sides[index].from,
                sides[after(index)].from) > 0) {
      index = after(index);
      ++sound;
    } else {
      std::copy(sides + index + 1, sides + count, sides + index);
      if (index == --count) index = 0;
      sound = 0;
    }
  }
  if (count < 3) return true;
  Bounds bounds{sides[0].from, sides[0].from};
  for (size_t index = 0; index < count; ++index) {
    OutlineSide& side = sides[index];
    side.to = sides[after(index)].from;
    side.length = length(side.to - side.from);
    bounds = bounds.with(side.from);
  }
  return sides_.resize(first + count) &&
         ranges_.push({static_cast<uint32_t>(first), static_cast<uint32_t>(count), bounds});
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
