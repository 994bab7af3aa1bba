// Recast can carry an area id through a bake, but it then outlines each area by itself, and a
// narrow passage that crosses several of them often comes out broken. Names must never change where
// an agent can walk. So Recast is told only what is blocked. Each span is given the highest
// triangle at its top, and the finished ground is cut where the areas of those triangles change.
#include "compiler/bake/tile_areas.hpp"

#include <algorithm>
#include <limits>

namespace pf::compiler {
namespace {

constexpr uint32_t kUnpainted = UINT32_MAX;
// Surfaces whose heights differ by less than this share of a voxel lie in one plane.
constexpr double kSamePlane = 0.01;

uint32_t end_of_spans(const rcCompactCell& cell) { return cell.index + cell.count; }

}  // namespace

TileAreas::TileAreas(const BakeLevel& level, const BakeTile& tile, const BakeSettings& settings,
                     rcCompactHeightfield& field)
    : level_(level), settings_(settings), field_(field) {
  any_ground_ = *std::ranges::find_if(tile.triangles, [&](uint32_t triangle) {
    return level.is_walkable(level.triangles[triangle]);
  });
  if (std::ranges::all_of(tile.triangles, [&](uint32_t triangle) {
        return level.triangles[triangle].area == level.triangles[any_ground_].area;
      })) {
    return;
  }
  sources_.assign(field.spanCount, kUnpainted);
  std::vector<double> tops(field.spanCount, std::numeric_limits<double>::lowest());
  for (const uint32_t triangle : tile.triangles) paint(triangle, tops);
  spread_to_unpainted();
  find_borders();
  for (uint32_t span = 0; span < sources_.size(); ++span) {
    if (is_blocked(span)) field.areas[span] = RC_NULL_AREA;
  }
}

VoxelTriangle TileAreas::in_voxels(uint32_t triangle) const {
  VoxelTriangle result{};
  for (size_t i = 0; i < 3; ++i) {
    const auto [x, height, y] = level_.vertices[level_.triangles[triangle].corners[i]];
    result.corners[i] = {(double{x} - field_.bmin[0]) / field_.cs,
                         (double{y} - field_.bmin[2]) / field_.cs};
    result.heights[i] = (double{height} - field_.bmin[1]) / field_.ch;
  }
  return result;
}

bool TileAreas::is_blocked(uint32_t span) const {
  return sources_[span] != kUnpainted && level_.uses[area_of_span(span)] != AreaUse::kOpen;
}

rt::RealPoint TileAreas::centre_of(int cell) const {
  const auto [row, column] = std::div(cell, field_.width);
  return {column + 0.5, row + 0.5};
}

// Visits each span with each neighbour that can be stepped to, and the cells of both.
template <class Visit>
void TileAreas::for_each_link(Visit visit) const {
  for (int cell = 0; cell < field_.width * field_.height; ++cell) {
    for (uint32_t span = field_.cells[cell].index; span < end_of_spans(field_.cells[cell]);
         ++span) {
      for (int way = 0; way < 4; ++way) {
        const int link = rcGetCon(field_.spans[span], way);
        if (link == RC_NOT_CONNECTED) continue;
        const int next_cell = cell + rcGetDirOffsetY(way) * field_.width + rcGetDirOffsetX(way);
        visit(span, static_cast<uint32_t>(field_.cells[next_cell].index + link), cell, next_cell);
      }
    }
  }
}

// Visits the cells whose centres the triangle covers, with its height there.
template <class Visit>
void TileAreas::for_each_cell_under(const VoxelTriangle& triangle, Visit visit) const {
  if (triangle.twice_area() == 0) return;
  const auto& [a, b, c] = triangle.corners;
  const auto within = [&](double place) {
    return static_cast<int>(std::clamp<double>(place, 0, field_.width - 1));
  };
  const auto [left, right] = std::minmax({within(a.x), within(b.x), within(c.x)});
  const auto [first_row, last_row] = std::minmax({within(a.y), within(b.y), within(c.y)});
  for (int row = first_row; row <= last_row; ++row) {
    for (int column = left; column <= right; ++column) {
      const rt::RealPoint centre{column + 0.5, row + 0.5};
      if (triangle.covers(centre)) visit(row * field_.width + column, triangle.height_at(centre));
    }
  }
}

void TileAreas::paint(uint32_t triangle, std::vector<double>& tops) {
  const BakeLevel::Triangle& own = level_.triangles[triangle];
  const bool blocks = level_.uses[own.area] != AreaUse::kOpen;
  for_each_cell_under(in_voxels(triangle), [&](int cell, double top) {
    for (uint32_t span = field_.cells[cell].index; span < end_of_spans(field_.cells[cell]);
         ++span) {
      // A span's top is the highest point in its column, rounded up.
      const double above = field_.spans[span].y - top;
      if (above < -1 || above > settings_.climb_voxels + 2) continue;
      // Within one plane a blocked face wins, and otherwise the last that faces up.
      const bool wins_ties = blocks || (own.is_level_enough && !is_blocked(span));
      if (top < tops[span] + (wins_ties ? -kSamePlane : kSamePlane)) continue;
      tops[span] = top;
      sources_[span] = triangle;
    }
  });
}

// A span is there if a triangle touches its column at all, but is painted only by one that covers
// its centre. So the rim of a surface takes after what it adjoins.
void TileAreas::spread_to_unpainted() {
  for (bool spreads = true; spreads;) {
    std::vector<std::pair<uint32_t, uint32_t>> reached;
    for_each_link([&](uint32_t span, uint32_t next, int, int) {
      if (sources_[span] == kUnpainted && sources_[next] != kUnpainted)
        reached.emplace_back(span, sources_[next]);
    });
    for (const auto& [span, source] : reached) sources_[span] = source;
    spreads = !reached.empty();
  }
  std::ranges::replace(sources_, kUnpainted, any_ground_);
}

void TileAreas::find_borders() {
  for_each_link([&](uint32_t span, uint32_t next, int cell, int next_cell) {
    if (cell > next_cell || area_of_span(span) == area_of_span(next)) return;
    const Border border = border_between(in_voxels(sources_[span]), centre_of(cell),
                                         in_voxels(sources_[next]), centre_of(next_cell));
    borders_[span].push_back(border);
    borders_[next].push_back(border);
  });
}

std::optional<AreaSample> TileAreas::sample_at(int cell, double height) const {
  std::optional<AreaSample> sample;
  double nearest = settings_.height_voxels;
  for (uint32_t span = field_.cells[cell].index; span < end_of_spans(field_.cells[cell]); ++span) {
    const double distance = std::abs(field_.spans[span].y - height);
    if (distance >= nearest || is_blocked(span)) continue;
    nearest = distance;
    sample = {centre_of(cell), area_of_span(span)};
    if (const auto found = borders_.find(span); found != borders_.end())
      sample->borders = found->second;
  }
  return sample;
}

void TileAreas::add_parts(const VoxelTriangle& triangle, std::vector<AreaPart>& parts) const {
  std::vector<AreaSample> samples;
  const auto add_sample = [&](int cell, double height) {
    if (const auto sample = sample_at(cell, height)) samples.push_back(*sample);
  };
  if (!sources_.empty()) {
    for_each_cell_under(triangle, add_sample);
    // A sliver may cover no centre.
    const rt::RealPoint middle =
        (triangle.corners[0] + triangle.corners[1] + triangle.corners[2]) * (1.0 / 3);
    if (samples.empty()) {
      add_sample(static_cast<int>(middle.y) * field_.width + static_cast<int>(middle.x),
                 (triangle.heights[0] + triangle.heights[1] + triangle.heights[2]) / 3);
    }
  }
  if (samples.empty()) samples.push_back({.area = level_.triangles[any_ground_].area});
  cut_by_area(triangle, samples, parts);
}

}  // namespace pf::compiler
