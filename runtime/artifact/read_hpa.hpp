#pragma once

#include "runtime/artifact/section.hpp"
#include "runtime/hpa/hpa_view.hpp"

namespace pf::rt {

[[nodiscard]] bool read_hpa(const SectionBytes& section, const GridView& grid, HpaView& hpa);

}  // namespace pf::rt
