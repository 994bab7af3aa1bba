// What building trees has in common for grids and graphs.
#pragma once

#include <functional>

#include "compiler/index/trees/tree_cache.hpp"

namespace pf::compiler {

/// Best paths to one root in each component, by vertex.
struct RootPaths {
  explicit RootPaths(size_t vertex_count)
      : cost(vertex_count, kNoCost), parent(vertex_count), way_up(vertex_count) {}

  std::vector<Cost> cost;
  std::vector<Vertex> parent;  ///< A root is its own.
  std::vector<uint32_t> way_up;
};

/// May be called from several threads at once.
using FindRootPaths = std::function<RootPaths(std::span<const Vertex> roots)>;

/// `component_of` numbers the components from zero, by vertex.
std::vector<CachedTree> plant_trees(std::span<const uint32_t> component_of,
                                    const TreeOptions& options, const FindRootPaths& find_paths);

}  // namespace pf::compiler
