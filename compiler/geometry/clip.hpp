#pragma once

#include "compiler/geometry/outline.hpp"

namespace pf::compiler {

/// What `ground` holds and `removed` does not, as outlines that do not cross. The given ones may.
std::vector<Outline> difference(std::span<const Outline> ground, std::span<const Outline> removed);

}  // namespace pf::compiler
