#include "compiler/import/grid_import.hpp"

#include "compiler/import/flags.hpp"
#include "compiler/import/level/formats.hpp"
#include "compiler/import/level/rules/terrain.hpp"
#include "compiler/import/moving_ai.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

void refuse_level_name(const std::filesystem::path& file, const ImportOptions& options) {
  if (options.level.empty()) return;
  throw InputError(file, flag("level", options.level) + " is only for LDtk projects; leave it out");
}

Level read_level(const std::filesystem::path& file, const ImportOptions& options,
                 SourceFiles& sources) {
  const std::string extension = lower_extension(file);
  if (is_one_of(extension, {".png", ".csv", ".tsv"})) {
    refuse_level_name(file, options);
    return extension == ".png" ? read_png(file, sources) : read_csv(file, sources);
  }
  check_tiled_head(Document(file, sources, Document::Part::kHead));
  const Document document(file, sources);
  if (is_ldtk(document)) return read_ldtk(document, options.level, sources);
  refuse_level_name(file, options);
  return read_tiled(document, sources);
}

}  // namespace

bool is_grid_source(const std::filesystem::path& file) {
  return is_one_of(lower_extension(file),
                   {".map", ".tmx", ".tmj", ".json", ".ldtk", ".ldtkl", ".png", ".csv", ".tsv"});
}

ImportedGrid import_grid(const std::filesystem::path& file, const ImportOptions& options,
                         SourceFiles& sources, std::span<const TerrainRule> agent_rules) {
  if (lower_extension(file) != ".map") {
    return apply_rules(read_level(file, options, sources), options.rules, agent_rules);
  }
  refuse_level_name(file, options);
  return import_moving_ai(file, sources, options.rules, agent_rules);
}

}  // namespace pf::compiler
