#pragma once

#include "compiler/geometry/outline.hpp"

namespace pf::compiler {

/// The constrained Delaunay triangles, counter-clockwise, of what the outlines hold. Outlines may
/// touch and share edges; if they cross there is no result.
std::optional<std::vector<Outline>> triangulate(std::span<const Outline> outlines);

}  // namespace pf::compiler
