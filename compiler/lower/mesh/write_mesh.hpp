#pragma once

#include "compiler/emit/section_writer.hpp"
#include "pf/compiler/mesh_map.hpp"
#include "runtime/mesh/regions.hpp"

namespace pf::compiler {

/// `unmerged` is null if it is the same as `merged`, and `unshrunk` if no radius was taken off.
/// `area_costs` is empty if the areas have no names.
Section write_mesh(const MeshMap& source, const rt::MeshView& merged, const rt::MeshView* unmerged,
                   const rt::MeshView* unshrunk, std::span<const double> area_costs);
Section write_mesh_regions(const rt::MeshRegions& regions);

}  // namespace pf::compiler
