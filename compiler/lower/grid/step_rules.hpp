// Turns what a source and the options say about steps into the runtime's moves and barriers.
#pragma once

#include <vector>

#include "pf/compiler/build_options.hpp"
#include "runtime/grid/moves.hpp"

namespace pf::compiler {

/// Throws if the options ask for moves that the source's layout does not have.
rt::Moves moves_for(const GridMap& map, const BuildOptions& options);

/// The map's walls and one-way cells, as `rt::GridView::barriers`. Empty if it has neither.
std::vector<uint8_t> barriers_for(const GridMap& map, rt::Moves moves);

}  // namespace pf::compiler
