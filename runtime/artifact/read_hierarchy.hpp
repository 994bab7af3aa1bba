#pragma once

#include "runtime/artifact/section.hpp"
#include "runtime/hierarchy/hierarchy.hpp"

namespace pf::rt {

[[nodiscard]] bool read_hierarchy(const SectionBytes& section, size_t vertex_count,
                                  Hierarchy& hierarchy);

}  // namespace pf::rt
