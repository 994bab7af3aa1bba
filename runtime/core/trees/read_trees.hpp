#pragma once

#include "runtime/core/trees/trees.hpp"
#include "runtime/format/section.hpp"

namespace pf::rt {

[[nodiscard]] bool read_graph_trees(const SectionBytes& section, size_t vertex_count, Trees& trees);
/// Binds and checks all but the ways up. Sets `rows` to the vertices times the trees.
[[nodiscard]] bool bind_trees(const SectionBytes& section, Trees& trees, size_t& rows);

}  // namespace pf::rt
