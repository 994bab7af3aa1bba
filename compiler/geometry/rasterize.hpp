#pragma once

#include "compiler/geometry/outline.hpp"
#include "pf/compiler/grid_map.hpp"

namespace pf::compiler {

/// A grid whose open cells lie wholly in what the outlines hold, which must not cross. The cell
/// that the grid calls (x, y) starts at (x, y) / `cells_per_unit` in the source.
GridMap rasterize(const Lattice& lattice, std::span<const Outline> outlines, double cells_per_unit);

}  // namespace pf::compiler
