#pragma once

#include <span>

#include "runtime/base/column.hpp"
#include "runtime/base/cost.hpp"

namespace pf::rt {

/// The arcs that leave each vertex. Every cost is positive.
struct GraphView {
  std::span<const uint32_t> first_arc;  ///< One more than there are vertices.
  Column head;
  Column cost;

  uint32_t vertex_count() const { return static_cast<uint32_t>(first_arc.size()) - 1; }
};

}  // namespace pf::rt
