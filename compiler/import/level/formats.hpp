#pragma once

#include <filesystem>

#include "compiler/import/level/document.hpp"
#include "compiler/import/level/level.hpp"
#include "compiler/import/source_files.hpp"
#include "pf/compiler/import_options.hpp"

namespace pf::compiler {

Level read_png(const std::filesystem::path& file, SourceFiles& sources);
Level read_csv(const std::filesystem::path& file, Headings headings, SourceFiles& sources);
/// Refuses a Tiled map whose first bytes show it to be too large.
void check_tiled_head(const Document& head);
Level read_tiled(const Document& map, SourceFiles& sources);

/// True for an LDtk project, or one of its level files.
bool is_ldtk(const Document& document);
/// The options pick a level or a whole world. They may be empty if there is only one level.
Level read_ldtk(const Document& document, const ImportOptions& options, SourceFiles& sources);

}  // namespace pf::compiler
