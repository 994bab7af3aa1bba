#pragma once

#include <functional>

#include "compiler/lower/graph.hpp"

namespace pf::compiler {

/// Whether a path may run straight between two vertices, at exactly this cost.
using IsStraight = std::function<bool(Vertex a, Vertex b, Cost cost)>;

}  // namespace pf::compiler
