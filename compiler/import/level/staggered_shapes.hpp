#pragma once

#include "compiler/import/level/shapes.hpp"

namespace pf::compiler {

/// Where the hexagons or diamonds of a map lie on the screen. The box around a cell that is at zero
/// and is not shifted has its top left corner at zero.
struct StaggeredLayout {
  pf_moves moves;
  double tile_width, tile_height;
  double side;  ///< The length of a hexagon's two sides that are not slanted; zero for a diamond.

  /// The top left corner of the box around a cell.
  Outline::Point corner_of(pf_cell cell) const;
};

/// As `rasterize`, for outlines in pixels. A line within a pixel of the cells' edges is a wall.
Mark rasterize(std::span<const Outline> outlines, const StaggeredLayout& layout,
               const CellArea& clip);

}  // namespace pf::compiler
