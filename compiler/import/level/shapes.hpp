#pragma once

#include <span>
#include <vector>

#include "compiler/import/level/level.hpp"

namespace pf::compiler {

/// A polygon, a line through its points, or one point.
struct Outline {
  struct Point {
    double x = 0, y = 0;
  };

  std::vector<Point> points;
  bool closed = true;
};

/// Closed unless it has no area.
Outline rectangle(double x, double y, double width, double height);

/// The cells within `clip` that the outlines, given in cells, overlap and whose centres they cover.
/// Touching a cell's edge is not overlapping. A line counts in full for both, so that no path
/// slips through it; where it lies along edges, it is a wall and takes no cell.
Mark rasterize(std::span<const Outline> outlines, const CellArea& clip);

}  // namespace pf::compiler
