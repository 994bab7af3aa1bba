#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pf/compiler/area.hpp"
#include "pf/compiler/import_options.hpp"
#include "pf/pf.h"

namespace pf::compiler {

/// Walkable ground as convex faces. Seen from above, floors may overlap.
struct MeshMap {
  static constexpr uint32_t kWall = UINT32_MAX;

  /// `x` and `y` count lattice steps, from 0 to 2^30. The height is in the source's units.
  struct Point {
    int32_t x, y;
    double height;
  };
  /// Runs from its vertex to that of the face's next side.
  struct Side {
    uint32_t vertex;
    /// The face beyond, which has the same side reversed. Across a step, that side's vertices are
    /// others, with the same x and y.
    uint32_t neighbour = kWall;
  };
  struct Face {
    std::vector<Side> sides;  ///< Counter-clockwise.
    uint32_t source = 0;      ///< The number of the source's face that this is, or is part of.
  };
  /// A jump between two positions on the mesh, in the source's units.
  struct Link {
    pf_position from, to;
    double cost;
    uint32_t id;
    bool two_way;
  };

  /// A vertex's x in the source is (x + origin_x) / steps_per_unit, and likewise its y.
  double origin_x = 0;
  double origin_y = 0;
  double steps_per_unit = 1;
  std::vector<Point> vertices;
  std::vector<Face> faces;
  std::vector<Link> links;
  bool has_heights = false;
  /// With kY, the mesh's x, y and height are the source's x, z and y.
  UpAxis up_axis = UpAxis::kZ;
  /// The source numbers its faces from `first_source` up to, but not including, `source_end`. Some
  /// may have left no ground here. With no end, the faces that are here say what it is.
  uint32_t first_source = 0;
  uint32_t source_end = 0;
  /// The map's bounds reach at least this many steps along x and y, even where its faces do not.
  int32_t least_width = 0;
  int32_t least_depth = 0;
  /// The ground already keeps this far from obstacles, as a baked mesh does. Only what an agent's
  /// radius has over this is still taken from it.
  double clearance = 0;
  /// The source's materials and objects, and the place among them of each of its faces, counted
  /// from `first_source`. Both are empty if the format has no names.
  std::vector<Area> areas;
  std::vector<uint32_t> source_areas;
  std::vector<std::string> notes;  ///< What was mended or left out on the way here, and warnings.

  /// Needs `areas`.
  const Area& area_of(const Face& face) const {
    return areas[source_areas[face.source - first_source]];
  }
};

}  // namespace pf::compiler
