#pragma once

#include "compiler/geometry/outline.hpp"
#include "runtime/mesh/mesh_view.hpp"

namespace pf::compiler {

/// What `ground` holds and `removed` does not, as outlines that do not cross. The given ones may.
std::vector<Outline> difference(std::span<const Outline> ground, std::span<const Outline> removed);

/// What a face of `mesh` holds and `removed` does not, as convex parts.
std::vector<Outline> remains_of(const rt::MeshView& mesh, uint32_t face,
                                std::span<const Outline> removed);

}  // namespace pf::compiler
