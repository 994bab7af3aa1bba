#pragma once

#include "runtime/base/cost.hpp"

namespace pf::rt {

/// The cost between a query point and a place where paths meet: a hub of the labels, or a rank of
/// a ch. Queries with many targets work on lists of these, whichever index gave them.
struct HubCost {
  uint32_t hub;
  Cost cost;
};

}  // namespace pf::rt
