#include "compiler/import/grid_import.hpp"

#include "compiler/import/moving_ai.hpp"

namespace pf::compiler {

bool is_grid_source(const std::filesystem::path& file) { return lower_extension(file) == ".map"; }

ImportedGrid import_grid(const std::filesystem::path& file, const ImportOptions& options,
                         SourceFiles& sources) {
  return {.map = import_moving_ai(file, options, sources)};
}

}  // namespace pf::compiler
