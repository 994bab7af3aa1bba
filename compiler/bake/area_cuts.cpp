// A triangle is cut as a decision tree is grown. Of the borders that pass through it, the one that
// best sorts its samples by area (by Gini impurity) cuts it in two, and each half is treated alike
// until it holds one area. The borders are the scene's own edges, so they show no steps of voxels.
#include "compiler/bake/area_cuts.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>

namespace pf::compiler {
namespace {

using rt::RealPoint;

// A corner this near a border is on it, lest the cut leave a sliver.
constexpr double kOnBorder = 0.01;

double twice_area_of(RealPoint a, RealPoint b, RealPoint c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

Border line_through(RealPoint point, RealPoint normal) {
  const double size = length(normal);
  return {normal.x / size, normal.y / size, -(normal.x * point.x + normal.y * point.y) / size};
}

bool is_beyond(const Border& border, RealPoint point) { return border.distance_to(point) > 0; }

// Samples are in order of area, so each area is one run of them.
std::optional<Border> best_border(std::span<const AreaSample> samples) {
  std::set<Border> borders;
  for (const AreaSample& sample : samples)
    borders.insert(sample.borders.begin(), sample.borders.end());
  std::optional<Border> best;
  double best_purity = 0;
  for (const Border& border : borders) {
    std::array<double, 2> totals{}, squares{}, run{};
    for (size_t i = 0; i < samples.size(); ++i) {
      if (i > 0 && samples[i].area != samples[i - 1].area) run = {};
      const size_t side = is_beyond(border, samples[i].at) ? 1 : 0;
      ++totals[side];
      squares[side] += 2 * run[side]++ + 1;
    }
    if (totals[0] == 0 || totals[1] == 0) continue;
    const double purity = squares[0] / totals[0] + squares[1] / totals[1];
    if (purity <= best_purity) continue;
    best_purity = purity;
    best = border;
  }
  return best;
}

// The corners of the part on one side of the border. There are none if it has no area.
std::vector<pf_position> half_of(std::span<const pf_position> corners, const Border& border,
                                 double sign) {
  const auto distance = [&](const pf_position& corner) {
    const double own = sign * border.distance_to({corner.x, corner.y});
    return std::abs(own) < kOnBorder ? 0 : own;
  };
  std::vector<pf_position> half;
  if (std::ranges::none_of(corners, [&](auto& corner) { return distance(corner) > 0; }))
    return half;
  for (size_t i = 0; i < corners.size(); ++i) {
    const pf_position &from = corners[i], &to = corners[(i + 1) % corners.size()];
    if (distance(from) >= 0) half.push_back(from);
    if (distance(from) * distance(to) >= 0) continue;
    const double share = distance(from) / (distance(from) - distance(to));
    half.push_back({std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share),
                    std::lerp(from.height, to.height, share)});
  }
  return half;
}

uint32_t commonest_area(std::span<const AreaSample> samples) {
  std::map<uint32_t, size_t> counts;
  for (const AreaSample& sample : samples) ++counts[sample.area];
  return std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })
      ->first;
}

void cut_part(std::vector<pf_position> corners, std::span<AreaSample> samples,
              std::vector<AreaPart>& parts) {
  const bool is_mixed = samples.front().area != samples.back().area;
  const std::optional<Border> border = is_mixed ? best_border(samples) : std::nullopt;
  if (!border) {
    parts.push_back({std::move(corners), is_mixed ? commonest_area(samples) : samples[0].area});
    return;
  }
  const size_t near_count = std::ranges::stable_partition(samples, [&](const AreaSample& sample) {
                              return is_beyond(*border, sample.at);
                            }).size();
  std::vector<pf_position> far_half = half_of(corners, *border, 1);
  std::vector<pf_position> near_half = far_half.empty() ? corners : half_of(corners, *border, -1);
  if (!far_half.empty())
    cut_part(std::move(far_half), samples.first(samples.size() - near_count), parts);
  if (!near_half.empty()) cut_part(std::move(near_half), samples.last(near_count), parts);
}

}  // namespace

double VoxelTriangle::twice_area() const {
  return twice_area_of(corners[0], corners[1], corners[2]);
}

bool VoxelTriangle::covers(RealPoint point) const {
  const double whole = twice_area();
  for (size_t i = 0; i < 3; ++i) {
    if (twice_area_of(corners[i], corners[(i + 1) % 3], point) / whole < -1e-9) return false;
  }
  return true;
}

double VoxelTriangle::height_at(RealPoint point) const {
  double sum = 0;
  for (size_t i = 0; i < 3; ++i)
    sum += heights[i] * twice_area_of(point, corners[(i + 1) % 3], corners[(i + 2) % 3]);
  return sum / twice_area();
}

Border border_between(const VoxelTriangle& own, RealPoint here, const VoxelTriangle& other,
                      RealPoint there) {
  // The upper triangle ends, and its edge is the border.
  const RealPoint middle = (here + there) * 0.5;
  const bool is_upper = own.height_at(middle) > other.height_at(middle);
  for (const VoxelTriangle* triangle : {is_upper ? &own : &other, is_upper ? &other : &own}) {
    for (size_t i = 0; i < 3; ++i) {
      const RealPoint along = triangle->corners[(i + 1) % 3] - triangle->corners[i];
      const Border edge = line_through(triangle->corners[i], {-along.y, along.x});
      if (is_beyond(edge, here) != is_beyond(edge, there)) return edge;
    }
  }
  // Or one rises through the other, as a ramp does through a floor.
  const auto rise = [&](RealPoint at) { return other.height_at(at) - own.height_at(at); };
  if (rise(here) * rise(there) >= 0) return line_through(middle, there - here);
  return line_through(
      here + (there - here) * (rise(here) / (rise(here) - rise(there))),
      {rise(here + RealPoint{1, 0}) - rise(here), rise(here + RealPoint{0, 1}) - rise(here)});
}

void cut_by_area(const VoxelTriangle& triangle, std::span<AreaSample> samples,
                 std::vector<AreaPart>& parts) {
  std::vector<pf_position> corners(3);
  for (size_t i = 0; i < 3; ++i)
    corners[i] = {triangle.corners[i].x, triangle.corners[i].y, triangle.heights[i]};
  std::ranges::stable_sort(samples, {}, &AreaSample::area);
  cut_part(std::move(corners), samples, parts);
}

}  // namespace pf::compiler
