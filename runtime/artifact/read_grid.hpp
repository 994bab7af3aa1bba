#pragma once

#include "runtime/artifact/section.hpp"
#include "runtime/grid/baked_grid.hpp"
#include "runtime/grid/subgoals.hpp"

namespace pf::rt {

[[nodiscard]] bool read_grid(const SectionBytes& section, BakedGrid& grid);
/// Without `scans`, only the cells are read.
[[nodiscard]] bool read_subgoals(const SectionBytes& section, const GridView& grid, bool scans,
                                 Subgoals& subgoals);

}  // namespace pf::rt
