// Abraham, Delling, Goldberg and Werneck, "Hierarchical Hub Labelings for Shortest Paths".
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "runtime/base/column.hpp"
#include "runtime/base/cost.hpp"

namespace pf::rt {

/// Words that follow the last view, so that views can be read this many at a time.
inline constexpr size_t kViewPadding = 16;

/// Each region's entries, which name nodes in the hubs' shortest-path trees.
struct LabelSide {
  std::span<const uint32_t> first_entry;  ///< By region.
  Column hub;
  Column node;    ///< Counted from the start of the hub's tree.
  Column detail;  ///< On a graph the cost; elsewhere one of the region's views.

  std::span<const uint32_t> first_view;  ///< By region.
  std::span<const uint64_t> views;       ///< Each says which of the region's points see a node.

  std::span<const uint32_t> first_node;  ///< By hub.
  Column vertex;
  Column cost;
  Column rows_to_parent;  ///< Zero at the hub.
};

struct Labels {
  std::array<LabelSide, 2> sides;  ///< The same twice on a symmetric map.
  uint32_t longest_label = 0;
  std::span<const uint32_t> hubs_by_separation;
  uint8_t reach_shift = 0;

  uint32_t hub_count() const { return static_cast<uint32_t>(sides[0].first_node.size()) - 1; }

  /// Hubs are numbered from the widest reach down, so a long trip needs only this many of them.
  /// No path between its ends may cost less than `separation`.
  uint32_t hubs_that_matter(Cost separation) const {
    const Cost last = hubs_by_separation.size() - 1;
    return hubs_by_separation[static_cast<size_t>(std::min(separation >> reach_shift, last))];
  }
};

}  // namespace pf::rt
