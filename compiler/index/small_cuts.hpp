// Labels and a ch are small where a few vertices cut a graph in pieces, as on anything that can be
// drawn on the ground. A graph whose arcs join random places has no such cuts. A build would learn
// that only after most of its work, but a few small searches show it: they all meet each other, and
// not because they pass the same hub.
#pragma once

#include "compiler/lower/graph.hpp"

namespace pf::compiler {

/// True for any graph that is too small to tell.
bool has_small_cuts(const Graph& graph);

}  // namespace pf::compiler
