#pragma once

#include <vector>

#include "pf/compiler/build_options.hpp"
#include "runtime/grid/hpa/hpa_options.hpp"

namespace pf::compiler {

/// Owns the memory behind an HpaView.
struct HpaIndex {
  rt::ClusterLayout layout;
  std::vector<uint32_t> first_word;
  std::vector<uint16_t> words;

  rt::HpaView view() const { return {layout, first_word, words}; }
};

inline rt::HpaOptions hpa_options(const BuildOptions& options) {
  return {static_cast<int32_t>(options.cluster_size), static_cast<int32_t>(options.levels)};
}

/// Builds the clusters of each level in parallel. Throws Error if the options are out of range,
/// the grid is any-angle, or the index would be too large.
HpaIndex build_hpa(const rt::GridView& grid, const rt::HpaOptions& options = {});

}  // namespace pf::compiler
