#include "compiler/index/trees/plant.hpp"

#include <tbb/parallel_for.h>

#include <ranges>

#include "compiler/base/random.hpp"
#include "pf/compiler/error.hpp"
#include "runtime/core/trees/trees.hpp"
#include "runtime/format/format.hpp"

namespace pf::compiler {
namespace {

Lists<Vertex> group_vertices(size_t group_count, std::span<const uint32_t> group_of) {
  return group_into_lists(
      group_count, std::views::iota(Vertex{0}, static_cast<Vertex>(group_of.size())),
      [&](Vertex vertex) { return group_of[vertex]; }, [](Vertex vertex) { return vertex; });
}

void check_size(size_t vertex_count, uint32_t tree_count) {
  constexpr uint64_t kLeastRowBytes = 4;
  if (tree_count == 0 || tree_count > rt::kMaxTrees) {
    throw Error("the number of trees must be from 1 to " + std::to_string(rt::kMaxTrees));
  }
  if (uint64_t{vertex_count} * tree_count * kLeastRowBytes > rt::kMaxSectionBytes) {
    throw Error("the 'trees' section would pass the limit of 2 GiB; ask for fewer trees");
  }
}

// Picks a root in each component: of `draws` random vertices, the one of greatest `remoteness`.
template <class Remoteness>
std::vector<Vertex> draw_roots(const Lists<Vertex>& components, uint32_t tree, int draws,
                               Remoteness remoteness) {
  Random random(tree);
  std::vector<Vertex> roots(components.size());
  for (size_t component = 0; component < roots.size(); ++component) {
    const std::span<const Vertex> members = components[component];
    Vertex& root = roots[component] = members[random.below(members.size())];
    for (int draw = 1; draw < draws; ++draw) {
      const Vertex rival = members[random.below(members.size())];
      if (remoteness(rival) > remoteness(root)) root = rival;
    }
  }
  return roots;
}

// Cuts the tree into chains, by walking it in preorder. A chain continues through each vertex's
// first child, and every other child starts a new one.
CachedTree cut_into_chains(RootPaths paths) {
  const size_t count = paths.parent.size();
  const Lists<Vertex> children = group_vertices(count, paths.parent);
  CachedTree tree{std::move(paths.cost), std::move(paths.way_up), std::vector<uint32_t>(count)};
  for (Cost& depth : tree.depth) ++depth;

  std::vector<Vertex> pending;
  for (Vertex vertex = 0; vertex < count; ++vertex) {
    if (paths.parent[vertex] == vertex) pending.push_back(vertex);
  }
  for (Vertex previous = kNoVertex; !pending.empty();) {
    const Vertex vertex = pending.back();
    const Vertex parent = paths.parent[vertex];
    pending.pop_back();
    if (parent != previous) tree.hang_depth.push_back(parent == vertex ? 0 : tree.depth[parent]);
    tree.chain[vertex] = static_cast<uint32_t>(tree.hang_depth.size()) - 1;
    for (const Vertex child : children[vertex]) {
      if (child != vertex) pending.push_back(child);
    }
    previous = vertex;
  }
  return tree;
}

}  // namespace

std::vector<CachedTree> plant_trees(std::span<const uint32_t> component_of,
                                    const TreeOptions& options, const FindRootPaths& find_paths) {
  check_size(component_of.size(), options.tree_count);
  const Lists<Vertex> components =
      group_vertices(component_of.empty() ? 0 : std::ranges::max(component_of) + 1, component_of);
  std::vector<CachedTree> trees(options.tree_count);
  if (options.roots == RootPlacement::kRandom) {
    tbb::parallel_for(uint32_t{0}, options.tree_count, [&](uint32_t tree) {
      trees[tree] = cut_into_chains(find_paths(draw_roots(components, tree, 1, std::identity())));
    });
    return trees;
  }

  // The farthest of a few draws, since the farthest of all is often at the back of a dead end.
  constexpr int kDraws = 16;
  std::vector<Cost> to_nearest_root(component_of.size(), kNoCost);
  std::vector<RootPaths> paths;
  for (uint32_t tree = 0; tree < options.tree_count; ++tree) {
    paths.push_back(find_paths(draw_roots(components, tree, kDraws,
                                          [&](Vertex vertex) { return to_nearest_root[vertex]; })));
    std::ranges::transform(to_nearest_root, paths.back().cost, to_nearest_root.begin(),
                           std::ranges::min);
  }
  tbb::parallel_for(uint32_t{0}, options.tree_count,
                    [&](uint32_t tree) { trees[tree] = cut_into_chains(std::move(paths[tree])); });
  return trees;
}

}  // namespace pf::compiler
