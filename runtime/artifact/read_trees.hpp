#pragma once

#include "runtime/artifact/section.hpp"
#include "runtime/grid/grid_view.hpp"
#include "runtime/trees/trees.hpp"

namespace pf::rt {

[[nodiscard]] bool read_graph_trees(const SectionBytes& section, size_t vertex_count, Trees& trees);
[[nodiscard]] bool read_grid_trees(const SectionBytes& section, const GridView& grid, Trees& trees);

}  // namespace pf::rt
