#pragma once

#include "runtime/route/grid_index.hpp"

namespace pf::rt {

/// Whether the path that `index` last found on `base` can be walked on `grid` at the same cost. If
/// so, `path` holds it, with waypoints that obey the rules on `grid`.
bool baked_path_holds(GridIndex& index, const GridView& base, const GridView& grid, GridPath& path);

}  // namespace pf::rt
