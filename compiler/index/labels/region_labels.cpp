#include "compiler/index/labels/region_labels.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>

#include <atomic>
#include <numeric>

namespace pf::compiler {
namespace {

// For each node of each hub's tree: at first whether an entry names it, and later its new index.
using NodeTable = std::vector<std::vector<uint32_t>>;

NodeTable named_nodes(const std::vector<RegionLabel>& regions, const std::vector<Tree>& trees) {
  NodeTable named(trees.size());
  tbb::parallel_for(size_t{0}, trees.size(),
                    [&](size_t hub) { named[hub].resize(trees[hub].size()); });
  tbb::parallel_for_each(regions, [&](const RegionLabel& region) {
    for (const RegionEntry& entry : region.entries) {
      std::atomic_ref(named[entry.hub][entry.node]).store(1, std::memory_order_relaxed);
    }
  });
  return named;
}

void lay_out(Tree& tree, std::vector<uint32_t>& places) {
  std::vector<uint32_t> sizes = places;
  std::vector<uint32_t> heaviest(tree.size());
  for (size_t node = tree.size(); node-- > 1;) {
    if (sizes[node] == 0) continue;
    const uint32_t parent = tree[node].parent;
    sizes[parent] = std::max(sizes[parent], 1U) + sizes[node];
    if (heaviest[parent] == 0 || sizes[node] > sizes[heaviest[parent]])
      heaviest[parent] = static_cast<uint32_t>(node);
  }

  Tree arranged(sizes[0]);
  std::vector<uint32_t> next_child(tree.size());
  for (size_t node = 0; node < tree.size(); ++node) {
    if (sizes[node] == 0) continue;
    const uint32_t parent = tree[node].parent;
    if (node == 0) {
      places[node] = 0;
    } else if (heaviest[parent] == node) {
      places[node] = places[parent] + 1;
    } else {
      places[node] = std::exchange(next_child[parent], next_child[parent] + sizes[node]);
    }
    next_child[node] = places[node] + 1 + (heaviest[node] == 0 ? 0 : sizes[heaviest[node]]);
    arranged[places[node]] = {tree[node].vertex, places[parent], tree[node].cost};
  }
  tree = std::move(arranged);
}

std::vector<uint32_t> hubs_by_radius(const RegionLabels& labels) {
  std::vector<uint32_t> hubs(labels.radii.size());
  std::iota(hubs.begin(), hubs.end(), 0);
  std::erase_if(hubs, [&](uint32_t hub) {
    return labels.trees[kForward][hub].empty() && labels.trees[labels.side_count - 1][hub].empty();
  });
  std::ranges::stable_sort(hubs, std::greater{}, [&](uint32_t hub) { return labels.radii[hub]; });
  return hubs;
}

template <class T>
void reorder(std::vector<T>& items, const std::vector<uint32_t>& order) {
  std::vector<T> reordered;
  reordered.reserve(order.size());
  for (const uint32_t index : order) reordered.push_back(std::move(items[index]));
  items = std::move(reordered);
}

}  // namespace

RegionLabels label_vertices(HubLabels labels) {
  RegionLabels result{.side_count = labels.side_count,
                      .has_masks = false,
                      .trees = std::move(labels.trees),
                      .radii = std::vector<Cost>(labels.hubs.size())};
  for (size_t side = 0; side < labels.side_count; ++side) {
    result.regions[side].resize(labels.hubs.size());
    tbb::parallel_for(size_t{0}, labels.hubs.size(), [&](size_t vertex) {
      const std::vector<LabelEntry> label = std::move(labels.labels[side][vertex]);
      std::vector<RegionEntry>& entries = result.regions[side][vertex].entries;
      entries.reserve(label.size());
      for (const LabelEntry& entry : label) entries.push_back({entry.hub, entry.node, entry.cost});
    });
  }
  return result;
}

void straighten_trees(RegionLabels& labels, const IsStraight& is_straight) {
  for (std::vector<Tree>& trees : labels.trees) {
    tbb::parallel_for_each(trees, [&](Tree& tree) {
      for (TreeNode& node : tree) {
        while (node.parent != 0) {
          const TreeNode& further = tree[tree[node.parent].parent];
          if (!is_straight(node.vertex, further.vertex, node.cost - further.cost)) break;
          node.parent = tree[node.parent].parent;
        }
      }
    });
  }
}

void arrange_for_queries(RegionLabels& labels) {
  std::array<NodeTable, 2> places;
  for (size_t side = 0; side < labels.side_count; ++side) {
    places[side] = named_nodes(labels.regions[side], labels.trees[side]);
    tbb::parallel_for(size_t{0}, places[side].size(),
                      [&](size_t hub) { lay_out(labels.trees[side][hub], places[side][hub]); });
  }

  const std::vector<uint32_t> order = hubs_by_radius(labels);
  std::vector<uint32_t> numbers(labels.radii.size());
  for (uint32_t number = 0; number < order.size(); ++number) numbers[order[number]] = number;
  reorder(labels.radii, order);
  for (size_t side = 0; side < labels.side_count; ++side) {
    reorder(labels.trees[side], order);
    tbb::parallel_for_each(labels.regions[side], [&](RegionLabel& region) {
      for (RegionEntry& entry : region.entries) {
        entry = {numbers[entry.hub], places[side][entry.hub][entry.node], entry.detail};
      }
      std::ranges::sort(region.entries, {}, [](const RegionEntry& entry) {
        return std::pair(uint64_t{entry.hub} << 32 | entry.node, entry.detail);
      });
    });
  }
}

}  // namespace pf::compiler
