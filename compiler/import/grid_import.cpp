#include "compiler/import/grid_import.hpp"

#include "compiler/import/flags.hpp"
#include "compiler/import/level/formats.hpp"
#include "compiler/import/level/rules/terrain.hpp"
#include "compiler/import/moving_ai.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

enum class Format { kLdtk, kSheet, kOther };

void refuse_unused_options(const std::filesystem::path& file, const ImportOptions& options,
                           Format format) {
  const auto refuse = [&](const std::string& given, const char* users) {
    throw InputError(file, given + " is only for " + users + "; leave it out");
  };
  if (format != Format::kLdtk && !options.level.empty())
    refuse(flag("level", options.level), "LDtk projects");
  if (format != Format::kLdtk && options.depth) refuse("--depth", "LDtk projects");
  if (format != Format::kSheet && options.headings != Headings::kUnknown)
    refuse("--headings", "sheets");
}

Level read_level(const std::filesystem::path& file, const ImportOptions& options,
                 SourceFiles& sources) {
  const std::string extension = lower_extension(file);
  if (is_one_of(extension, {".png", ".csv", ".tsv"})) {
    refuse_unused_options(file, options, extension == ".png" ? Format::kOther : Format::kSheet);
    return extension == ".png" ? read_png(file, sources)
                               : read_csv(file, options.headings, sources);
  }
  check_tiled_head(Document(file, sources, Document::Part::kHead));
  const Document document(file, sources);
  refuse_unused_options(file, options, is_ldtk(document) ? Format::kLdtk : Format::kOther);
  return is_ldtk(document) ? read_ldtk(document, options, sources) : read_tiled(document, sources);
}

}  // namespace

bool is_grid_source(const std::filesystem::path& file) {
  return is_one_of(lower_extension(file),
                   {".map", ".tmx", ".tmj", ".json", ".ldtk", ".ldtkl", ".png", ".csv", ".tsv"});
}

ImportedGrid import_grid(const std::filesystem::path& file, const ImportOptions& options,
                         SourceFiles& sources, std::span<const TerrainRule> agent_rules) {
  if (lower_extension(file) != ".map") {
    return apply_rules(read_level(file, options, sources), options.rules, agent_rules,
                       options.no_entry);
  }
  refuse_unused_options(file, options, Format::kOther);
  return import_moving_ai(file, sources, options.rules, agent_rules, options.no_entry);
}

}  // namespace pf::compiler
