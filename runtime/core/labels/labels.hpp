// The hub labels of an artifact, read in place. label_search.hpp explains how a query uses them.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "runtime/base/column.hpp"
#include "runtime/base/cost.hpp"

namespace pf::rt {

/// Words that follow the last mask, so that masks can be read this many at a time.
inline constexpr size_t kMaskPadding = 16;

/// Each region's entries, which name nodes in the hubs' shortest-path trees.
struct LabelSide {
  std::span<const uint32_t> first_entry;  ///< By region.
  BitColumn hub;
  BitColumn node;  ///< Counted from the start of the hub's tree.
  BitColumn
      detail;  ///< On a graph, the cost to the hub. Elsewhere, an index into the region's masks.

  std::span<const uint32_t> first_mask;  ///< By region.
  std::span<const uint64_t> masks;       ///< Each says which of the region's points see a node.

  std::span<const uint32_t> first_node;  ///< By hub.
  BitColumn vertex;
  BitColumn cost;
  BitColumn rows_to_parent;  ///< How far back its parent is in this table; zero at the hub.
};

struct Labels {
  std::array<LabelSide, 2> sides;  ///< The same twice on a symmetric map.
  uint32_t longest_label = 0;
  /// Entry i is how many hubs can matter to ends that are `i << separation_shift` or more apart.
  std::span<const uint32_t> hubs_by_separation;
  uint8_t separation_shift = 0;

  uint32_t hub_count() const { return static_cast<uint32_t>(sides[0].first_node.size()) - 1; }

  /// A hub's radius is the greatest cost from it to any point that needs it. Hubs are numbered
  /// from the largest radius down, so a long query needs only this many of the first.
  /// No path between its ends may cost less than `separation`.
  uint32_t hubs_that_matter(Cost separation) const {
    const Cost last = hubs_by_separation.size() - 1;
    return hubs_by_separation[static_cast<size_t>(std::min(separation >> separation_shift, last))];
  }
};

}  // namespace pf::rt
