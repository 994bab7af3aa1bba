#pragma once

#include "runtime/search/links.hpp"

namespace pf::rt {

/// Null if no usable link leads from one cell to the other.
inline const GridLink* cheapest_link(const GridView& grid, Cell from, Cell to) {
  const GridLink* cheapest = nullptr;
  for (const GridLink& link : links_from(grid, from)) {
    if (!same_cell(link.to, to) || !is_usable(grid, link)) continue;
    if (cheapest == nullptr || link.cost < cheapest->cost) cheapest = &link;
  }
  return cheapest;
}

}  // namespace pf::rt
