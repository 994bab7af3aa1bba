#pragma once

#include <vector>

#include "runtime/grid/grid_view.hpp"
#include "tools/draw/picture.hpp"

namespace pf::compiler {

/// Where a grid's squares, hexagons or diamonds lie in a drawing. Along a row, or a staggered
/// column, cells are one unit apart.
class CellShapes {
 public:
  explicit CellShapes(const rt::GridView& grid);

  RealPoint extent() const;
  RealPoint centre(rt::Cell cell) const;
  /// Its corners, in order.
  std::vector<RealPoint> outline(rt::Cell cell) const;
  /// The ends of the side that a cell shares with its neighbour.
  std::pair<RealPoint, RealPoint> side(rt::Cell cell, rt::Direction way) const;
  /// For cells that are too small to have a shape: their colours at `scale` pixels to a unit.
  Bitmap sample(const std::vector<Color>& colors, double scale, Color outside) const;

 private:
  RealPoint turned(RealPoint at) const;

  const rt::GridView& grid_;
  double pitch_ = 1;   ///< From one staggered line to the next.
  double height_ = 1;  ///< Of a cell, in that direction.
};

}  // namespace pf::compiler
