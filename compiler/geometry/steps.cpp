// Joins faces across steps. Two sides that face each other differ in height by an amount that
// changes linearly along them, so the part that can be climbed is one stretch. Both sides get a
// vertex at each end of that stretch, at their own heights: no ground is bent to close the step.
#include "compiler/geometry/steps.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "compiler/base/disjoint_sets.hpp"

namespace pf::compiler {
namespace {

// Groups the stretches into seams: runs along a line of constant x or y, as tiles' borders are.
// Returns, for each stretch, whether its seam is to be joined whole.
std::vector<bool> find_tile_seams(const MeshMap& map, std::span<const SidePlace> sides,
                                  std::span<const FacingSides> stretches, const SeamRules& rules) {
  DisjointSets seams(stretches.size());
  std::vector<bool> is_seam(stretches.size());
  std::map<std::tuple<int32_t, int32_t, bool>, std::vector<uint32_t>> ending_at;
  const auto height_of = [&](uint32_t index, MeshPoint point) {
    return nearest_on_side(map, sides[stretches[index].sides[0]], point).height;
  };
  for (uint32_t index = 0; index < stretches.size(); ++index) {
    const FacingSides& stretch = stretches[index];
    const MeshPoint along =
        point_of(map.vertices[stretch.ends[1]]) - point_of(map.vertices[stretch.ends[0]]);
    is_seam[index] = std::ranges::any_of(stretch.sides, [&](uint32_t side) {
      return rules.trimmed.contains(map.faces[sides[side].face].source);
    });
    if (std::min(std::abs(along.x), std::abs(along.y)) > rules.weld_steps) continue;
    is_seam[index] = true;
    for (const uint32_t end : stretch.ends) {
      const MeshPoint at = point_of(map.vertices[end]);
      auto& others = ending_at[{at.x, at.y, std::abs(along.x) > std::abs(along.y)}];
      for (const uint32_t other : others) {
        const double apart = std::abs(height_of(index, at) - height_of(other, at));
        if (apart <= rules.tile_climb) seams.join(index, other);
      }
      others.push_back(index);
    }
  }
  std::vector<bool> meets(stretches.size());
  std::vector<bool> parts(stretches.size());
  for (uint32_t index = 0; index < stretches.size(); ++index) {
    if (stretches[index].least_rise() <= rules.climb) meets[seams.find(index)] = true;
    if (stretches[index].largest_rise() > rules.tile_climb) parts[seams.find(index)] = true;
  }
  for (uint32_t index = 0; index < stretches.size(); ++index) {
    is_seam[index] = is_seam[index] && meets[seams.find(index)] && !parts[seams.find(index)];
  }
  return is_seam;
}

struct Stretch {
  MeshPoint from, to;
};

std::optional<Stretch> climbable_part(const MeshMap& map, const FacingSides& facing, double climb,
                                      double weld_steps) {
  if (facing.least_rise() > climb) return std::nullopt;
  const RealPoint from = real(point_of(map.vertices[facing.ends[0]]));
  const RealPoint along = real(point_of(map.vertices[facing.ends[1]])) - from;
  const auto end = [&](size_t which) {
    const double rise = facing.rises[which];
    const double share = std::abs(rise) <= climb ? static_cast<double>(which)
                                                 : (std::copysign(climb, rise) - facing.rises[0]) /
                                                       (facing.rises[1] - facing.rises[0]);
    const bool is_at_end = std::abs(share - static_cast<double>(which)) * length(along) <= 4;
    return rounded(from + along * (is_at_end ? static_cast<double>(which) : share));
  };
  const Stretch part{end(0), end(1)};
  if (length(part.to - part.from) <= weld_steps) return std::nullopt;
  return part;
}

// The stretches of one side that are joined so far, and the vertices that they add to it.
class SideCuts {
 public:
  bool is_free(const Stretch& wanted) const {
    const MeshPoint along = wanted.to - wanted.from;
    return std::ranges::all_of(taken_, [&](const Stretch& taken) {
      return dot(along, taken.to - wanted.from) <= 0 || dot(along, taken.from - wanted.to) >= 0;
    });
  }

  Step::Side take(MeshMap& map, const SidePlace& side, const Stretch& stretch) {
    taken_.push_back(stretch);
    return {vertex_at(map, side, stretch.from), vertex_at(map, side, stretch.to)};
  }

  void insert_into(MeshMap& map, const SidePlace& side) {
    const MeshPoint from = point_of(map.vertices[side.from]);
    const MeshPoint along = point_of(map.vertices[side.to]) - from;
    std::ranges::sort(added_, {}, [&](uint32_t vertex) {
      return std::pair(dot(along, point_of(map.vertices[vertex]) - from), vertex);
    });
    std::vector<MeshMap::Side>& sides = map.faces[side.face].sides;
    auto place = sides.begin() + side.side;
    for (const uint32_t vertex : added_) {
      place = sides.insert(place + 1, {vertex, place->neighbour});
    }
  }

 private:
  uint32_t vertex_at(MeshMap& map, const SidePlace& side, MeshPoint point) {
    const auto is_there = [&](uint32_t vertex) { return point_of(map.vertices[vertex]) == point; };
    if (is_there(side.from)) return side.from;
    if (is_there(side.to)) return side.to;
    if (const auto known = std::ranges::find_if(added_, is_there); known != added_.end()) {
      return *known;
    }
    map.vertices.push_back({point.x, point.y, nearest_on_side(map, side, point).height});
    return added_.emplace_back(static_cast<uint32_t>(map.vertices.size()) - 1);
  }

  std::vector<Stretch> taken_;
  std::vector<uint32_t> added_;
};

}  // namespace

std::vector<Step> split_at_steps(MeshMap& map, std::span<const SidePlace> unmatched,
                                 const SeamRules& rules, Tally& joined) {
  if (rules.highest_step() == 0) return {};
  std::vector<FacingSides> stretches = find_facing_sides(map, unmatched, rules.weld_steps);
  std::erase_if(stretches, [&](const FacingSides& stretch) {
    return stretch.least_rise() > rules.highest_step() * kClimbSlack;
  });
  // A side that faces several floors is joined to the one that is most nearly level with it.
  std::ranges::stable_sort(stretches, {}, &FacingSides::largest_rise);
  const std::vector<bool> is_tile_seam = find_tile_seams(map, unmatched, stretches, rules);

  std::vector<Step> steps;
  std::map<uint32_t, SideCuts> cuts;
  for (size_t index = 0; index < stretches.size(); ++index) {
    const FacingSides& facing = stretches[index];
    const double climb = (is_tile_seam[index] ? rules.highest_step() : rules.climb) * kClimbSlack;
    const std::optional<Stretch> part = climbable_part(map, facing, climb, rules.weld_steps);
    if (!part) continue;
    const Stretch back{part->to, part->from};
    const auto [own, other] = facing.sides;
    if (!cuts[own].is_free(*part) || !cuts[other].is_free(back)) continue;
    const Step& step = steps.emplace_back(Step{{cuts[own].take(map, unmatched[own], *part),
                                                cuts[other].take(map, unmatched[other], back)}});
    joined.add(std::min(facing.largest_rise(), climb), map.vertices[step.sides[0].from]);
  }

  std::vector<uint32_t> order;
  order.reserve(cuts.size());
  for (const auto& cut : cuts) order.push_back(cut.first);
  // Later sides first, so that inserting does not move the ones still to come.
  std::ranges::stable_sort(order, std::greater(),
                           [&](uint32_t side) { return unmatched[side].side; });
  for (const uint32_t side : order) cuts[side].insert_into(map, unmatched[side]);
  return steps;
}

}  // namespace pf::compiler
