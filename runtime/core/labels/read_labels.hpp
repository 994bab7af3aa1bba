#pragma once

#include "runtime/core/labels/labels.hpp"
#include "runtime/format/section.hpp"

namespace pf::rt {

/// What the map expects of its labels.
struct LabelShape {
  size_t vertex_count;
  size_t region_count;
  bool has_masks;  ///< False for a graph.
};

[[nodiscard]] bool read_labels(const SectionBytes& section, LabelShape shape, Labels& labels);

}  // namespace pf::rt
