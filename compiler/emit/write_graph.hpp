#pragma once

#include "compiler/emit/section_writer.hpp"
#include "compiler/lower/weighted_graph.hpp"

namespace pf::compiler {

Section write_graph(const GraphMap& map, const WeightedGraph& lowered);

}  // namespace pf::compiler
