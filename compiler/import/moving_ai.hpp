// Grids in the format of Sturtevant, "Benchmarks for Grid-Based Pathfinding" (2012).
#pragma once

#include <filesystem>
#include <vector>

#include "compiler/import/grid_import.hpp"

namespace pf::compiler {

/// `.`, `G` and `S` are ground, and `@`, `O`, `T` and `W` are blocked, unless a rule says
/// otherwise.
ImportedGrid import_moving_ai(const std::filesystem::path& file, SourceFiles& sources,
                              std::span<const TerrainRule> rules,
                              std::span<const TerrainRule> agent_rules = {},
                              std::span<const NoEntryRule> no_entry = {});

/// The numbered grids of a `.patch` file.
std::vector<GridMap> import_patches(const std::filesystem::path& file, SourceFiles& sources);

}  // namespace pf::compiler
