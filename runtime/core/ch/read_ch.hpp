#pragma once

#include "runtime/core/ch/contraction_hierarchy.hpp"
#include "runtime/format/section.hpp"

namespace pf::rt {

[[nodiscard]] bool read_ch(const SectionBytes& section, size_t vertex_count,
                           ContractionHierarchy& ch);

}  // namespace pf::rt
