// A mesh in other forms. Only `.obj` has heights, so the others refuse floors that overlap.
#pragma once

#include <string>

#include "pf/compiler/grid_map.hpp"
#include "pf/compiler/mesh_map.hpp"

namespace pf::compiler {

/// A cell that overlaps an obstacle is blocked. The cell that the grid calls (x, y) starts at
/// (x, y) / `cells_per_unit` in the source.
GridMap grid_of_mesh(const MeshMap& map, double cells_per_unit);

/// The text of a `.mesh` file, version 3.
std::string mesh_text(const MeshMap& map);
/// The text of a Wavefront `.obj` file, with the source's up axis, materials and objects.
std::string obj_text(const MeshMap& map);
/// The text of a `.poly` file.
std::string poly_text(const MeshMap& map);
/// The text of a `.map` file, with every cell open or blocked.
std::string map_text(const GridMap& grid);

}  // namespace pf::compiler
