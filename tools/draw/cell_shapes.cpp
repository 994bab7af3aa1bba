#include "tools/draw/cell_shapes.hpp"

#include <numbers>

namespace pf::compiler {

CellShapes::CellShapes(const rt::GridView& grid) : grid_(grid) {
  if (is_diamonds(grid.moves)) pitch_ = 0.5;
  if (!is_hex(grid.moves)) return;
  pitch_ = std::numbers::sqrt3 / 2;
  height_ = 2 / std::numbers::sqrt3;
}

RealPoint CellShapes::turned(RealPoint at) const {
  return is_staggered(grid_.moves) && staggers_columns(grid_.moves) ? RealPoint{at.y, at.x} : at;
}

RealPoint CellShapes::extent() const {
  const RealPoint cells = turned({1.0 * grid_.width(), 1.0 * grid_.height()});
  if (!is_staggered(grid_.moves)) return cells;
  return turned({cells.x + 0.5, (cells.y - 1) * pitch_ + height_});
}

RealPoint CellShapes::centre(rt::Cell cell) const {
  if (!is_staggered(grid_.moves)) return {cell.x + 0.5, cell.y + 0.5};
  const rt::Cell point = to_plane(grid_.moves, cell);
  return turned({(point.x + 1) / 2.0, point.y * pitch_ + height_ / 2});
}

std::vector<RealPoint> CellShapes::outline(rt::Cell cell) const {
  const double tip = height_ / 2;
  std::vector<RealPoint> corners{{0, -tip}, {0.5, 0}, {0, tip}, {-0.5, 0}};
  if (is_hex(grid_.moves)) {
    corners = {{0, -tip}, {0.5, -tip / 2}, {0.5, tip / 2},
               {0, tip},  {-0.5, tip / 2}, {-0.5, -tip / 2}};
  } else if (!is_staggered(grid_.moves)) {
    corners = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
  }
  for (RealPoint& corner : corners) corner = centre(cell) + turned(corner);
  return corners;
}

std::pair<RealPoint, RealPoint> CellShapes::side(rt::Cell cell, rt::Direction way) const {
  std::vector<RealPoint> corners = outline(cell);
  const RealPoint beyond = centre(moved(cell, way));
  std::ranges::sort(corners, {},
                    [&](RealPoint at) { return std::hypot(at.x - beyond.x, at.y - beyond.y); });
  return {corners[0], corners[1]};
}

Bitmap CellShapes::sample(const std::vector<Color>& colors, double scale, Color outside) const {
  Bitmap bitmap{static_cast<int32_t>(std::ceil(extent().x * scale)),
                static_cast<int32_t>(std::ceil(extent().y * scale))};
  for (int32_t y = 0; y < bitmap.height; ++y) {
    for (int32_t x = 0; x < bitmap.width; ++x) {
      const RealPoint at = turned({(x + 0.5) / scale, (y + 0.5) / scale});
      const auto line = static_cast<int32_t>(std::lround((at.y - height_ / 2) / pitch_));
      const auto halves = static_cast<int32_t>(2 * at.x) - shift_of(grid_.moves, line);
      const rt::Cell cell = from_plane(grid_.moves, {halves, line});
      bitmap.pixels.push_back(grid_.contains(cell) ? colors[grid_.cell_number(cell)] : outside);
    }
  }
  return bitmap;
}

}  // namespace pf::compiler
