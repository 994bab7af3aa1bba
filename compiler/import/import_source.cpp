#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/import/dimacs.hpp"
#include "compiler/import/grid_import.hpp"
#include "compiler/import/mesh/mesh_import.hpp"
#include "pf/compiler/compile.hpp"

namespace pf::compiler {
namespace {

void import_grids(const std::filesystem::path& file, const BuildOptions& options,
                  SourceFiles& files, Source& source) {
  const bool own_rules = std::ranges::any_of(
      options.agents, [](const AgentOptions& agent) { return !agent.rules.empty(); });
  for (size_t agent = 0; agent < (own_rules ? options.agents.size() : 1); ++agent) {
    ImportedGrid grid = own_rules
                            ? import_grid(file, options.import, files, options.agents[agent].rules)
                            : import_grid(file, options.import, files);
    source.maps.emplace_back(std::move(grid.map));
    if (grid.rule_used.empty()) continue;
    source.notes.push_back((own_rules ? options.agents[agent].name + ": " : "") + grid.rule_used);
  }
}

void import_graph(const std::filesystem::path& file, const BuildOptions& options,
                  SourceFiles& files, Source& source) {
  std::optional<std::filesystem::path> coordinates = options.coordinates;
  for (const char* extension : {".co", ".CO"}) {
    const auto beside = std::filesystem::path(file).replace_extension(extension);
    if (coordinates || !exists(beside)) continue;
    coordinates = beside;
    source.notes.push_back(fmt::format("coordinates: {}", beside.string()));
  }
  source.maps.emplace_back(import_dimacs(file, coordinates, files));
}

}  // namespace

bool is_source(const std::filesystem::path& file) {
  return is_grid_source(file) || is_mesh_source(file) || lower_extension(file) == ".gr";
}

Source import_source(const std::filesystem::path& file, const BuildOptions& options) {
  Source source;
  SourceFiles files;
  const std::string extension = lower_extension(file);
  if (options.coordinates && extension != ".gr")
    throw InputError(file, "--coordinates is for .gr graphs");
  if (options.import.climb && extension != ".obj")
    throw InputError(file, "--climb is for .obj meshes, which have heights");
  if (is_grid_source(file)) {
    import_grids(file, options, files, source);
  } else if (is_mesh_source(file)) {
    MeshMap mesh = import_mesh_source(file, options.import, files);
    source.notes = std::exchange(mesh.notes, {});
    source.maps.emplace_back(std::move(mesh));
  } else if (extension == ".gr") {
    import_graph(file, options, files, source);
  } else {
    throw InputError(file,
                     "unknown kind of map; the extension must be one of .map, .tmx, .tmj, .json, "
                     ".ldtk, .png, .csv, .gr, .mesh, .poly and .obj");
  }
  source.files = files.paths();
  return source;
}

}  // namespace pf::compiler
