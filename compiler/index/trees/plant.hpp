// The part of building a tree cache that grids and graphs share: choosing roots, and cutting each
// shortest-path tree into the chains that queries use. docs/trees.md has the whole method.
#pragma once

#include <functional>

#include "compiler/index/trees/tree_cache.hpp"

namespace pf::compiler {

/// For each vertex, its best path to the root of its component.
struct RootPaths {
  explicit RootPaths(size_t vertex_count)
      : cost(vertex_count, kNoCost), parent(vertex_count), way_up(vertex_count) {}

  std::vector<Cost> cost;
  std::vector<Vertex> parent;  ///< A root is its own parent.
  std::vector<uint32_t> way_up;
};

/// May be called from several threads at once.
using FindRootPaths = std::function<RootPaths(std::span<const Vertex> roots)>;

/// `component_of` gives each vertex's component. Components are numbered from zero.
std::vector<CachedTree> plant_trees(std::span<const uint32_t> component_of,
                                    const TreeOptions& options, const FindRootPaths& find_paths);

}  // namespace pf::compiler
