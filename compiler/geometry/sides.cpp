#include "compiler/geometry/sides.hpp"

#include <algorithm>

namespace pf::compiler {
namespace {

std::optional<FacingSides> stretch_between(const MeshMap& map, std::span<const SidePlace> sides,
                                           uint32_t first, uint32_t second, double reach_steps) {
  const SidePlace &own = sides[first], &other = sides[second];
  const auto at = [&](uint32_t vertex) { return point_of(map.vertices[vertex]); };
  const MeshPoint along = at(own.to) - at(own.from);
  FacingSides facing{.sides = {first, second},
                     .ends = {dot(along, at(other.to) - at(own.from)) > 0 ? other.to : own.from,
                              dot(along, at(other.from) - at(own.to)) < 0 ? other.from : own.to}};
  const auto progress = static_cast<double>(dot(along, at(facing.ends[1]) - at(facing.ends[0])));
  if (progress <= reach_steps * length(along)) return std::nullopt;
  for (size_t end = 0; end < 2; ++end) {
    const MeshMap::Point here = nearest_on_side(map, own, at(facing.ends[end]));
    const MeshMap::Point there = nearest_on_side(map, other, at(facing.ends[end]));
    facing.rises[end] = there.height - here.height;
    facing.gap_steps = std::max(facing.gap_steps, length(point_of(there) - point_of(here)));
  }
  if (facing.gap_steps > reach_steps) return std::nullopt;
  return facing;
}

}  // namespace

std::vector<SidePlace> sides_marked(const MeshMap& map, uint32_t neighbour) {
  std::vector<SidePlace> places;
  for (uint32_t face = 0; face < map.faces.size(); ++face) {
    const MeshMap::Face& own = map.faces[face];
    for (uint32_t side = 0; side < own.sides.size(); ++side) {
      if (own.sides[side].neighbour != neighbour) continue;
      places.push_back({own.sides[side].vertex, end_of(own, side), face, side});
    }
  }
  std::ranges::sort(places);
  return places;
}

std::span<const SidePlace> sides_between(std::span<const SidePlace> sides, uint32_t from,
                                         uint32_t to) {
  return std::ranges::equal_range(sides, std::pair(from, to), {}, [](const SidePlace& side) {
    return std::pair(side.from, side.to);
  });
}

std::vector<PointIndex::Item> ends_of(const MeshMap& map, std::span<const SidePlace> sides) {
  std::vector<bool> is_end(map.vertices.size());
  for (const SidePlace& side : sides) is_end[side.from] = is_end[side.to] = true;
  std::vector<PointIndex::Item> ends;
  for (uint32_t vertex = 0; vertex < is_end.size(); ++vertex) {
    if (is_end[vertex]) ends.push_back({point_of(map.vertices[vertex]), vertex});
  }
  return ends;
}

MeshMap::Point nearest_on_side(const MeshMap& map, const SidePlace& side, MeshPoint point) {
  const MeshMap::Point &from = map.vertices[side.from], &to = map.vertices[side.to];
  const RealPoint start = real(point_of(from));
  const RealPoint nearest = nearest_on_segment(start, real(point_of(to)), real(point));
  const double share =
      length(nearest - start) / std::max(length(point_of(to) - point_of(from)), 1.0);
  return {rounded(nearest).x, rounded(nearest).y, from.height + (to.height - from.height) * share};
}

std::vector<FacingSides> find_facing_sides(const MeshMap& map, std::span<const SidePlace> sides,
                                           double reach_steps) {
  std::vector<PointIndex::Item> ends;
  for (uint32_t place = 0; place < sides.size(); ++place) {
    ends.push_back({point_of(map.vertices[sides[place].from]), place});
    ends.push_back({point_of(map.vertices[sides[place].to]), place});
  }
  const PointIndex index(std::move(ends));
  // Of two sides that face each other, at least one has an end on the other.
  std::vector<std::pair<uint32_t, uint32_t>> pairs;
  for (uint32_t place = 0; place < sides.size(); ++place) {
    const SidePlace& side = sides[place];
    for (const PointIndex::Item& end : index.near(point_of(map.vertices[side.from]),
                                                  point_of(map.vertices[side.to]), reach_steps)) {
      if (sides[end.id].face != side.face) pairs.emplace_back(std::minmax(place, end.id));
    }
  }
  std::ranges::sort(pairs);
  pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
  std::vector<FacingSides> found;
  for (const auto& [first, second] : pairs) {
    if (const auto facing = stretch_between(map, sides, first, second, reach_steps)) {
      found.push_back(*facing);
    }
  }
  return found;
}

}  // namespace pf::compiler
