#include "compiler/geometry/outline.hpp"

#include <algorithm>

namespace pf::compiler {

MeshMap mesh_on(const Lattice& lattice) {
  return {.origin_x = lattice.origin.x,
          .origin_y = lattice.origin.y,
          .steps_per_unit = lattice.steps_per_unit};
}

Outline outline_of(const MeshMap& map, const MeshMap::Face& face) {
  Outline outline;
  outline.reserve(face.sides.size());
  for (const MeshMap::Side& side : face.sides) {
    outline.push_back(point_of(map.vertices[side.vertex]));
  }
  return outline;
}

Lattice lattice_for(std::span<const pf_position> positions) {
  const auto [left, right] = std::ranges::minmax(positions, {}, &pf_position::x);
  const auto [low, high] = std::ranges::minmax(positions, {}, &pf_position::y);
  const double extent = std::max({right.x - left.x, high.y - low.y, 1e-9});
  const double farthest = std::max({-left.x, right.x, -low.y, high.y});
  // Steps are counted in doubles too, which hold whole numbers only so far.
  const auto fits = [&](double steps) {
    return extent * steps <= rt::kLatticeSide - 2 && farthest * steps <= 0x1p50;
  };
  double steps = 1;
  while (!fits(steps)) steps /= 2;
  while (fits(steps * 10)) steps *= 10;
  while (fits(steps * 2)) steps *= 2;
  return {{std::floor(left.x * steps + 0.5), std::floor(low.y * steps + 0.5)}, steps};
}

double signed_area(const Outline& outline) {
  double twice = 0;
  for (size_t i = 2; i < outline.size(); ++i) {
    twice += static_cast<double>(side_of(outline[0], outline[i - 1], outline[i]));
  }
  return twice / 2;
}

std::optional<std::pair<double, double>> span_in_band(RealPoint from, RealPoint to, double low,
                                                      double high) {
  if (from.y > to.y) std::swap(from, to);
  if (to.y < low || from.y > high) return std::nullopt;
  const auto x_at = [&](double y) {
    return from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y));
  };
  const double first = from.y >= low ? from.x : x_at(low);
  const double last = to.y <= high ? to.x : x_at(high);
  return std::pair(std::min(first, last), std::max(first, last));
}

}  // namespace pf::compiler
