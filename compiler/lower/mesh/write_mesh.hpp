#pragma once

#include "compiler/emit/section_writer.hpp"
#include "runtime/mesh/regions.hpp"

namespace pf::compiler {

/// `unmerged` is null if it is the same as `merged`.
Section write_mesh(const rt::MeshView& merged, const rt::MeshView* unmerged, bool y_is_up);
Section write_mesh_regions(const rt::MeshRegions& regions);

}  // namespace pf::compiler
