#pragma once

#include "compiler/emit/section_writer.hpp"
#include "compiler/index/labels/region_labels.hpp"

namespace pf::compiler {

/// Arranges the labels for queries, and packs them.
Section write_labels(RegionLabels labels);

}  // namespace pf::compiler
