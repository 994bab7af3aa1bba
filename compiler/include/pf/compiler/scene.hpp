#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "pf/compiler/area.hpp"
#include "pf/compiler/import_options.hpp"

namespace pf::compiler {

/// Faces in three dimensions, as a modelling program saves them: a level's geometry, or a navmesh.
struct Scene {
  using Point = std::array<double, 3>;

  /// Its vertices are `corners[first_corner]` and those after it, counter-clockwise from its front.
  struct Face {
    uint32_t first_corner;
    uint32_t corner_count = 3;
    uint32_t area = 0;
  };

  std::vector<Point> vertices;
  std::vector<uint32_t> corners;  ///< Places in `vertices`.
  std::vector<Face> faces;
  std::vector<Area> areas{1};  ///< The first has no names.
  UpAxis up_axis = UpAxis::kY;
};

}  // namespace pf::compiler
