// Delling, Goldberg, Pajor and Werneck, "Robust Distance Queries on Massive Networks".
#pragma once

#include "compiler/index/labels/hub_labels.hpp"

namespace pf::compiler {

/// Picks up to `count` vertices, each the one on most of the trees' paths that are still uncovered.
std::vector<Vertex> cover_paths(const std::vector<Tree>& trees, uint32_t vertex_count,
                                size_t count);

/// By node: how many lie in its subtree, itself included.
std::vector<uint32_t> subtree_sizes(const Tree& tree);

}  // namespace pf::compiler
