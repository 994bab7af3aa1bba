// Between meshes and polygon maps.
#pragma once

#include "compiler/geometry/outline.hpp"

namespace pf::compiler {

/// The constrained Delaunay mesh of what the outlines hold. They may overlap and cross.
MeshMap mesh_of_outlines(const Lattice& lattice, std::span<const Outline> outlines);

/// The mesh's walls, joined into loops with no vertex in the middle of a straight run.
std::vector<Outline> outlines_of_mesh(const MeshMap& map);

/// The source numbers of two faces that overlap as seen from above, if there are any.
std::optional<std::pair<uint32_t, uint32_t>> find_overlap(const MeshMap& map);

}  // namespace pf::compiler
