#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "compiler/import/source_files.hpp"
#include "pf/compiler/grid_map.hpp"
#include "pf/compiler/import_options.hpp"

namespace pf::compiler {

struct ImportedGrid {
  GridMap map;
  std::string rule_used;  ///< Lines to print; empty if there is nothing to say.
};

/// Goes by the extension, in any letter case.
bool is_grid_source(const std::filesystem::path& file);

/// `agent_rules` apply on top of those in `options`, which all agents share.
/// Throws InputError, which lists flags to choose from if the file does not say what is blocked.
ImportedGrid import_grid(const std::filesystem::path& file, const ImportOptions& options,
                         SourceFiles& sources, std::span<const TerrainRule> agent_rules = {});

}  // namespace pf::compiler
