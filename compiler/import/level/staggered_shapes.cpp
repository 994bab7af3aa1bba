// Works in pixels, with x along the staggered lines. So for staggered columns, x and y are swapped.
#include "compiler/import/level/staggered_shapes.hpp"

#include <set>
#include <utility>

#include "runtime/grid/step_rule.hpp"

namespace pf::compiler {
namespace {

using Pixel = Outline::Point;

/// The part of a segment that lies within some half-planes.
struct SegmentPart {
  Pixel from, to;
  double first = 0, last = 1;

  /// Keeps the points whose offset from `centre` along `normal` is at most `reach` either way.
  void keep_within(Pixel centre, Pixel normal, double reach) {
    const auto offset = [&](Pixel at) {
      return (at.x - centre.x) * normal.x + (at.y - centre.y) * normal.y;
    };
    const double start = offset(from);
    const double rise = offset(to) - start;
    if (rise == 0) {
      if (std::abs(start) > reach) last = -1;
      return;
    }
    first = std::max(first, (-std::copysign(reach, rise) - start) / rise);
    last = std::min(last, (std::copysign(reach, rise) - start) / rise);
  }
  bool empty() const { return first > last; }
  Pixel at(double share) const {
    return {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
  }
};

bool segments_meet(Pixel a, Pixel b, Pixel c, Pixel d) {
  const auto turn = [](Pixel from, Pixel to, Pixel at) {
    return (to.x - from.x) * (at.y - from.y) - (to.y - from.y) * (at.x - from.x);
  };
  return turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) <= 0;
}

class StaggeredCells {
 public:
  explicit StaggeredCells(const StaggeredLayout& layout)
      : moves_(static_cast<rt::Moves>(layout.moves)),
        size_(turned({layout.tile_width, layout.tile_height})),
        side_(layout.side),
        pitch_((size_.y + side_) / 2) {}

  Pixel turned(Pixel at) const { return staggers_columns(moves_) ? Pixel{at.y, at.x} : at; }
  Pixel centre_of(rt::Cell cell) const {
    const rt::Cell point = to_plane(moves_, cell);
    return {(point.x + 1) * size_.x / 2, point.y * pitch_ + size_.y / 2};
  }

  /// Adds the cells that a segment crosses, and if `walls` is set, those that it runs between.
  void add_segment(Pixel from, Pixel to, double slack, const CellArea& clip, Runs& runs,
                   std::vector<Wall>* walls) const {
    for (const auto& [y, x] : cells_near({from, to}, clip)) {
      if (crosses(from, to, {x, y}, slack)) {
        runs.push_back({x, y, 1});
        continue;
      }
      if (walls == nullptr) continue;
      rt::for_each_direction(open_ground_steps(moves_, {x, y}), [&](rt::Direction way) {
        const rt::Cell next = moved({x, y}, way);
        if (segments_meet(from, to, centre_of({x, y}), centre_of(next)) &&
            !crosses(from, to, next, slack))
          walls->push_back({{x, y, 1}, static_cast<pf_direction>(way)});
      });
    }
  }

  /// Fills on a grid of half cells, every second of which has the centre of a whole one.
  void add_inside(Outline outline, const CellArea& clip, Runs& runs) const {
    for (Pixel& at : outline.points)
      at = {2 * at.x / size_.x - 0.5, (at.y - size_.y / 2) / pitch_ + 0.5};
    const CellArea halves = staggers_columns(moves_)
                                ? CellArea{2 * clip.y, clip.x, 2 * clip.height, clip.width}
                                : CellArea{2 * clip.x, clip.y, 2 * clip.width, clip.height};
    const Mark filled = rasterize({&outline, 1}, halves);
    for (const Run& run : *filled.centers) {
      for (int32_t x = run.x + shift_of(moves_, run.x ^ run.y); x < run.x + run.length; x += 2) {
        const rt::Cell cell = from_plane(moves_, {x, run.y});
        runs.push_back({cell.x, cell.y, 1});
      }
    }
  }

 private:
  bool crosses(Pixel from, Pixel to, rt::Cell cell, double slack) const {
    const double slope = (size_.y - side_) / size_.x;
    SegmentPart part{from, to};
    part.keep_within(centre_of(cell), {1, 0}, size_.x / 2 - slack);
    for (const double sign : {-1, 1})
      part.keep_within(centre_of(cell), {sign * slope, 1},
                       size_.y / 2 - slack * std::hypot(slope, 1));
    return !part.empty();
  }

  /// By row, then by column.
  std::set<std::pair<int32_t, int32_t>> cells_near(SegmentPart part, const CellArea& clip) const {
    const rt::Rectangle cells{clip.x, clip.y, clip.x + clip.width - 1, clip.y + clip.height - 1};
    const Pixel least = centre_of({cells.left, cells.top});
    const Pixel most = centre_of({cells.right, cells.bottom});
    const Pixel middle{(least.x + most.x) / 2, (least.y + most.y) / 2};
    part.keep_within(middle, {1, 0}, most.x - middle.x + size_.x);
    part.keep_within(middle, {0, 1}, most.y - middle.y + size_.y);
    std::set<std::pair<int32_t, int32_t>> near;
    if (part.empty()) return near;
    const double cells_long =
        std::hypot((part.to.x - part.from.x) / size_.x, (part.to.y - part.from.y) / pitch_);
    const int32_t samples = static_cast<int32_t>(2 * cells_long * (part.last - part.first)) + 1;
    for (int32_t sample = 0; sample <= samples; ++sample) {
      const Pixel at = part.at(std::lerp(part.first, part.last, 1.0 * sample / samples));
      const rt::Cell cell =
          from_plane(moves_, {static_cast<int32_t>(std::floor(2 * at.x / size_.x)),
                              static_cast<int32_t>(std::floor(at.y / pitch_))});
      rt::Rectangle::between(cell, cell).grown(2, 2).clipped_to(cells).for_each([&](rt::Cell one) {
        near.emplace(one.y, one.x);
      });
    }
    return near;
  }

  rt::Moves moves_;
  Pixel size_;
  double side_;
  double pitch_;  ///< From one staggered line to the next.
};

}  // namespace

Outline::Point StaggeredLayout::corner_of(pf_cell cell) const {
  const StaggeredCells cells(*this);
  const Pixel centre = cells.turned(cells.centre_of(cell));
  return {centre.x - tile_width / 2, centre.y - tile_height / 2};
}

Mark rasterize(std::span<const Outline> outlines, const StaggeredLayout& layout,
               const CellArea& clip) {
  const StaggeredCells cells(layout);
  // Corners seldom fall on whole pixels, so an edge that is traced is a little off.
  const double slack = std::min(1.0, std::min(layout.tile_width, layout.tile_height) / 16);
  Mark mark;
  Runs centers;
  for (Outline outline : outlines) {
    if (outline.points.empty()) continue;
    for (Pixel& at : outline.points) at = cells.turned(at);
    Pixel from = outline.closed ? outline.points.back() : outline.points.front();
    const bool is_point = std::ranges::all_of(
        outline.points, [&](Pixel at) { return at.x == from.x && at.y == from.y; });
    for (const Pixel to : outline.points) {
      cells.add_segment(std::exchange(from, to), to, is_point ? 0 : slack, clip,
                        outline.closed ? mark.runs : centers,
                        outline.closed ? nullptr : &mark.walls);
    }
    if (outline.closed) cells.add_inside(outline, clip, centers);
  }
  mark.runs.insert(mark.runs.end(), centers.begin(), centers.end());
  mark.centers = std::move(centers);
  return mark;
}

}  // namespace pf::compiler
