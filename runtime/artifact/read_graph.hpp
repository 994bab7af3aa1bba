#pragma once

#include "runtime/artifact/section.hpp"
#include "runtime/graph/baked_graph.hpp"

namespace pf::rt {

[[nodiscard]] bool read_graph(const SectionBytes& section, BakedGraph& graph);

}  // namespace pf::rt
