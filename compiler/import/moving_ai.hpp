// Grids in the format of Sturtevant, "Benchmarks for Grid-Based Pathfinding" (2012).
#pragma once

#include <filesystem>
#include <vector>

#include "compiler/import/source_files.hpp"
#include "pf/compiler/grid_map.hpp"
#include "pf/compiler/import_options.hpp"

namespace pf::compiler {

/// `.`, `G` and `S` are ground, and `@`, `O`, `T` and `W` are blocked, unless a rule says
/// otherwise.
GridMap import_moving_ai(const std::filesystem::path& file, const ImportOptions& options,
                         SourceFiles& sources);

/// The numbered grids of a `.patch` file.
std::vector<GridMap> import_patches(const std::filesystem::path& file, SourceFiles& sources);

}  // namespace pf::compiler
