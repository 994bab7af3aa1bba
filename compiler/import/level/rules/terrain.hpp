#pragma once

#include <vector>

#include "compiler/import/grid_import.hpp"
#include "compiler/import/level/level.hpp"

namespace pf::compiler {

/// Gives each cell its terrain. Blocking beats any cost, so that a floor never opens the wall that
/// stands on it; among costs the last rule wins. If no rule blocks, the file's own marks do.
///
/// `agent_rules` come on top. They never hide the marks, and a cost among them replaces a blocking
/// rule of `rules` that picks the same cells.
ImportedGrid apply_rules(const Level& level, std::vector<TerrainRule> rules,
                         std::span<const TerrainRule> agent_rules,
                         std::span<const NoEntryRule> no_entry);

}  // namespace pf::compiler
