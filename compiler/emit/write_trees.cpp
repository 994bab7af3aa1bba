#include "compiler/emit/write_trees.hpp"

#include "runtime/core/trees/range_minimum.hpp"
#include "schema/trees_generated.h"

namespace pf::compiler {
namespace {

constexpr uint32_t kGroup = rt::RangeMinimum::kGroup;

std::vector<uint32_t> find_lows(const std::vector<Cost>& values) {
  std::vector<uint32_t> lows(values.size());
  for (size_t row = 0; row < values.size(); ++row) {
    const size_t group_start = row - row % kGroup;
    uint32_t earlier = row == group_start ? 0 : lows[row - 1];
    while (earlier != 0 && values[group_start + std::bit_width(earlier) - 1] >= values[row]) {
      earlier -= std::bit_floor(earlier);
    }
    lows[row] = earlier | 1U << (row % kGroup);
  }
  return lows;
}

// Spans that would pass the last whole group are never read, and stay zero.
std::vector<Cost> find_spans(const std::vector<Cost>& values) {
  const rt::RangeMinimum shape{static_cast<uint32_t>(values.size())};
  const size_t groups = shape.group_count();
  std::vector<Cost> spans(shape.span_count());
  for (size_t group = 0; group + 1 < groups; ++group) {
    spans[group] = std::ranges::min(std::span(values).subspan(group * kGroup, kGroup));
  }
  for (size_t below = 0, half = 1; below + groups < spans.size(); below += groups, half *= 2) {
    for (size_t group = 0; group + 2 * half < groups; ++group) {
      spans[below + groups + group] = std::min(spans[below + group], spans[below + group + half]);
    }
  }
  return spans;
}

}  // namespace

Section write_trees(const TreeCache& cache) {
  const auto tree_count = static_cast<uint32_t>(cache.trees.size());
  const size_t vertex_count = cache.trees.front().depth.size();
  std::vector<size_t> first_chain;
  std::vector<Cost> hang_depth;
  for (const CachedTree& tree : cache.trees) {
    first_chain.push_back(hang_depth.size());
    hang_depth.insert(hang_depth.end(), tree.hang_depth.begin(), tree.hang_depth.end());
  }
  const std::vector<uint32_t> lows = find_lows(hang_depth);
  const std::vector<Cost> least = find_spans(hang_depth);

  SectionWriter writer(SectionKind::Trees);
  const auto vertices = writer.listed_records(
      list_starts(vertex_count, [&](size_t) { return tree_count; }),
      [&](size_t vertex, size_t index) {
        const CachedTree& tree = cache.trees[index];
        return fields(tree.depth[vertex], first_chain[index] + tree.chain[vertex],
                      tree.way_up[vertex]);
      });
  const auto chains =
      writer.records(lows.size(), [&](size_t row) { return fields(hang_depth[row], lows[row]); });
  const auto spans = writer.records(least.size(), [&](size_t row) { return fields(least[row]); });
  const auto cells_before = writer.array(cache.cells_before);
  return writer.finish(
      schema::CreateTrees(writer.builder(), tree_count, vertices, chains, spans, cells_before),
      {{"trees", tree_count}, {"vertices", vertex_count}, {"chains", lows.size()}});
}

}  // namespace pf::compiler
