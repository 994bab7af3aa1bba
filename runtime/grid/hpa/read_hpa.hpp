#pragma once

#include "runtime/format/section.hpp"
#include "runtime/grid/hpa/hpa_view.hpp"

namespace pf::rt {

[[nodiscard]] bool read_hpa(const SectionBytes& section, const GridView& grid, HpaView& hpa);

}  // namespace pf::rt
