#include "compiler/index/hpa/build_hpa.hpp"

#include <tbb/parallel_for.h>

#include <string>

#include "pf/compiler/error.hpp"
#include "runtime/grid/hpa/cluster_builder.hpp"

namespace pf::compiler {
namespace {

// A section stays below 2 GiB.
constexpr size_t kMostWords = size_t{1} << 29;

[[noreturn]] void throw_too_large() {
  throw Error(
      "the hpa index is too large; use a larger --cluster-size, fewer --levels or fewer links");
}

void check_options(const rt::GridView& grid, const rt::HpaOptions& options) {
  if (grid.moves == rt::Moves::kAnyAngle) {
    throw Error("hpa does not serve --moves any; use --moves 4 or 8, or another --index");
  }
  if (!options.valid()) {
    throw Error("--cluster-size must be from " + std::to_string(rt::kLeastClusterSize) + " to " +
                std::to_string(rt::kMostClusterSize) + ", and --levels from 1 to " +
                std::to_string(rt::kMostHpaLevels) + "; leave them out to choose from the map");
  }
}

// The words of one row of clusters, end to end.
std::vector<uint16_t> build_row(const rt::GridView& grid, const rt::HpaView& below, int32_t level,
                                int32_t row) {
  rt::ClusterBuilder builder;
  if (!builder.allocate({}, below.layout.size())) throw_too_large();
  std::vector<uint16_t> words;
  for (int32_t column = 0; column < below.layout.places(level).width(); ++column) {
    const std::span<const uint16_t> built = builder.build(grid, below, {level, column, row});
    if (built.empty()) throw_too_large();
    words.insert(words.end(), built.begin(), built.end());
  }
  return words;
}

void append_row(const std::vector<uint16_t>& row, HpaIndex& index) {
  if (index.words.size() + row.size() > kMostWords) throw_too_large();
  index.words.insert(index.words.end(), row.begin(), row.end());
  for (size_t word = index.first_word.back(); word < index.words.size();) {
    word += rt::Cluster::word_count(index.words[word]);
    index.first_word.push_back(static_cast<uint32_t>(word));
  }
}

}  // namespace

HpaIndex build_hpa(const rt::GridView& grid, const rt::HpaOptions& options) {
  check_options(grid, options);
  HpaIndex index{.layout = rt::choose_layout(grid, options), .first_word = {0}};
  for (int32_t level = 0; level < index.layout.levels(); ++level) {
    const int32_t row_count = index.layout.places(level).height();
    std::vector<std::vector<uint16_t>> rows(row_count);
    tbb::parallel_for(0, row_count,
                      [&](int32_t row) { rows[row] = build_row(grid, index.view(), level, row); });
    for (const std::vector<uint16_t>& row : rows) append_row(row, index);
  }
  return index;
}

}  // namespace pf::compiler
