#pragma once

#include <optional>

#include "compiler/geometry/seam_rules.hpp"

namespace pf::compiler {

/// Assembles loose faces with heights as an engine or a baker exports them. It joins steps up to
/// `climb`, trims faces that cover the same ground, and notes what it did in the result. With no
/// `climb` it joins small steps and the seams between a baker's tiles.
/// Throws FaceError if the faces are a level's geometry and not its walkable ground.
MeshMap assemble_navmesh(MeshMap loose, double weld_steps, std::optional<double> climb);

/// The same for what Recast has just made, which is known to be a navmesh and needs no notes.
MeshMap assemble_baked_mesh(MeshMap loose, SeamRules rules);

}  // namespace pf::compiler
