#pragma once

#include "compiler/emit/section_writer.hpp"
#include "pf/compiler/build_options.hpp"
#include "runtime/grid/hpa/hpa_options.hpp"

namespace pf::compiler {

inline rt::HpaOptions hpa_options(const BuildOptions& options) {
  return {static_cast<int32_t>(options.cluster_size), static_cast<int32_t>(options.levels)};
}

/// Only the options are stored. The runtime builds the clusters from the grid when they are wanted.
Section write_hpa(const rt::HpaOptions& options);

}  // namespace pf::compiler
