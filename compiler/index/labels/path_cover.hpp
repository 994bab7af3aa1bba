// Chooses the next hubs from a sample of shortest-path trees. Each path from a root to a node
// counts once, and a hub covers the paths that pass through it. This follows Delling, Goldberg,
// Pajor and Werneck, "Robust Distance Queries on Massive Networks".
#pragma once

#include "compiler/index/labels/hub_labels.hpp"

namespace pf::compiler {

/// Greedily picks up to `count` vertices, each time the one that lies on the most uncovered paths.
std::vector<Vertex> cover_paths(const std::vector<Tree>& trees, uint32_t vertex_count,
                                size_t count);

}  // namespace pf::compiler
