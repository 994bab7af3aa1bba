#pragma once

#include "compiler/index/ch/contract.hpp"

namespace pf::compiler {

/// About how many entries the graph's hub labels would have if their hubs came in the order of the
/// contraction, judged from a sample of the vertices.
double label_entries_in_order_of(const Contraction& contraction);

}  // namespace pf::compiler
