#pragma once

#include <optional>

#include "runtime/core/ch/read_ch.hpp"
#include "runtime/core/labels/read_labels.hpp"
#include "runtime/core/methods.hpp"
#include "runtime/core/trees/trees.hpp"
#include "runtime/format/container.hpp"

namespace pf::rt {

/// One kind of unit, and the indexes over its lowered graph. Each kind of map adds its own data.
struct Agent {
  const char* name = "default";
  double size = 1;
  std::optional<ContractionHierarchy> ch;
  std::optional<Labels> labels;
  std::optional<Trees> trees;

  Features index_features() const {
    return (labels ? kHasLabels : 0) | (ch ? kHasCh : 0) | (trees ? kHasTrees : 0);
  }

  /// Binds whichever of the two the artifact has. False if one is damaged.
  [[nodiscard]] bool read_ch_and_labels(const AgentSections& sections, LabelShape shape) {
    return (!sections.has(SectionKind::Ch) ||
            read_ch(sections[SectionKind::Ch], shape.vertex_count, ch.emplace())) &&
           (!sections.has(SectionKind::Labels) ||
            read_labels(sections[SectionKind::Labels], shape, labels.emplace()));
  }
};

}  // namespace pf::rt
