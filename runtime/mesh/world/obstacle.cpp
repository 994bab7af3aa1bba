#include "runtime/mesh/world/obstacle.hpp"

#include <tuple>

#include "runtime/mesh/world/outline.hpp"

namespace pf::rt {
namespace {

// Beyond this a double cannot tell one unit from the next. NaN fails too.
bool is_in_range(double number) { return std::abs(number) <= 1e15; }
bool is_in_range(pf_offset offset) { return is_in_range(offset.x) && is_in_range(offset.y); }

RealPoint as_point(pf_offset offset) { return {offset.x, offset.y}; }

double twice_the_area(std::span<const pf_offset> corners) {
  const auto from_first = [&](size_t at) { return as_point(corners[at]) - as_point(corners[0]); };
  double sum = 0;
  for (size_t at = 2; at < corners.size(); ++at) sum += cross(from_first(at - 1), from_first(at));
  return sum;
}

// Every corner must lie inside every side. Corners in line may be off by what floats lose.
bool is_convex_outline(std::span<const pf_offset> corners) {
  const double area = twice_the_area(corners);
  for (size_t side = 0; side < corners.size(); ++side) {
    const RealPoint from = as_point(corners[side]);
    const RealPoint along = as_point(corners[(side + 1) % corners.size()]) - from;
    for (const pf_offset corner : corners) {
      if (cross(along, as_point(corner) - from) / area < -1e-5) return false;
    }
  }
  return area != 0;
}

}  // namespace

std::optional<Obstacle> Obstacle::from(const pf_obstacle& given) {
  Obstacle made{true, given.shape, 0, given.base, given.heading, given.height};
  bool is_sound = false;
  if (given.shape == PF_CYLINDER) {
    made.radius = given.radius;
    is_sound = made.radius > 0 && is_in_range(made.radius);
  } else if (given.shape == PF_BOX) {
    made.half_size = given.half_size;
    is_sound = made.half_size.x > 0 && made.half_size.y > 0 && is_in_range(made.half_size);
  } else if (given.shape == PF_OUTLINE && given.corners != nullptr &&
             given.corner_count <= made.corners.size()) {
    const std::span corners(given.corners, given.corner_count);
    made.corner_count = static_cast<uint32_t>(corners.size());
    std::ranges::copy(corners, made.corners.begin());
    is_sound = std::ranges::all_of(corners, [](pf_offset corner) { return is_in_range(corner); }) &&
               twice_the_area(corners) != 0 && is_convex_outline(corners);
  }
  is_sound = is_sound && is_in_range({made.base.x, made.base.y}) && is_in_range(made.base.height) &&
             is_in_range(made.heading) && made.height >= 0 && is_in_range(made.height);
  return is_sound ? std::optional(made) : std::nullopt;
}

pf_obstacle Obstacle::described() const {
  return {shape,
          base,
          heading,
          height,
          radius,
          half_size,
          corner_count != 0 ? corners.data() : nullptr,
          corner_count};
}

bool Obstacle::operator==(const Obstacle& other) const {
  const auto fields = [](const Obstacle& of) {
    return std::tie(of.exists, of.shape, of.corner_count, of.base.x, of.base.y, of.base.height,
                    of.heading.x, of.heading.y, of.height, of.radius, of.half_size.x,
                    of.half_size.y);
  };
  return fields(*this) == fields(other) &&
         std::equal(corners.begin(), corners.begin() + corner_count, other.corners.begin(),
                    [](pf_offset a, pf_offset b) { return a.x == b.x && a.y == b.y; });
}

Footprint::Footprint(const Obstacle& obstacle, const Lattice& lattice)
    : radius(obstacle.radius * lattice.steps_per_unit) {
  const RealPoint centre = lattice.to_steps(obstacle.base);
  const RealPoint heading = as_point(obstacle.heading);
  const RealPoint ahead = length(heading) > 0 ? unit(heading) : RealPoint{1, 0};
  const auto add = [&](pf_offset corner) {
    const RealPoint point = centre + (ahead * corner.x + RealPoint{-ahead.y, ahead.x} * corner.y) *
                                         lattice.steps_per_unit;
    if (count == 0 || (length(point - points[count - 1]) >= 1 && length(point - points[0]) >= 1))
      points[count++] = point;
  };
  const auto [x, y] = obstacle.half_size;
  const std::array<pf_offset, 4> box{{{-x, -y}, {x, -y}, {x, y}, {-x, y}}};
  const std::span<const pf_offset> corners =
      obstacle.shape == PF_BOX ? box : std::span(obstacle.corners.data(), obstacle.corner_count);
  for (const pf_offset corner : corners) add(corner);
  if (corners.empty()) add({});
  if (twice_the_area(corners) < 0) std::reverse(points.begin(), points.begin() + count);

  double area = 0;
  double border = 0;
  for (size_t at = 0; at < count; ++at) {
    area += cross(points[at] - points[0], points[(at + 1) % count] - points[0]) / 2;
    border += length(points[(at + 1) % count] - points[at]);
  }
  // The widest circle inside a convex polygon has a radius of at least its area over its border.
  const double thickness = radius + (border > 0 ? area / border : 0);
  least_margin = thickness < 4 * kSlackSteps ? 4 * kSlackSteps : 0;
}

}  // namespace pf::rt
