#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/import/dimacs.hpp"
#include "compiler/import/grid_import.hpp"
#include "compiler/import/mesh/mesh_import.hpp"
#include "pf/compiler/compile.hpp"

namespace pf::compiler {
namespace {

bool agents_have_rules(const BuildOptions& options) {
  return std::ranges::any_of(options.agents,
                             [](const AgentOptions& agent) { return !agent.rules.empty(); });
}

void import_grids(const std::filesystem::path& file, const BuildOptions& options,
                  SourceFiles& files, Source& source) {
  const bool own_rules = agents_have_rules(options);
  for (size_t agent = 0; agent < (own_rules ? options.agents.size() : 1); ++agent) {
    ImportedGrid grid = own_rules
                            ? import_grid(file, options.import, files, options.agents[agent].rules)
                            : import_grid(file, options.import, files);
    source.maps.emplace_back(std::move(grid.map));
    if (grid.rule_used.empty()) continue;
    source.notes.push_back((own_rules ? options.agents[agent].name + ": " : "") + grid.rule_used);
  }
}

void add_mesh(MeshMap mesh, const std::string& owner, Source& source) {
  for (const std::string& note : std::exchange(mesh.notes, {}))
    source.notes.push_back(owner + note);
  source.maps.emplace_back(std::move(mesh));
}

Source import_scene(const SceneFile& read, const BuildOptions& options) {
  if (options.bake) return bake(read.scene, options);
  Source source;
  if (!agents_have_rules(options)) {
    add_mesh(navmesh_of(read, options.import), "", source);
    return source;
  }
  for (const AgentOptions& agent : options.agents) {
    add_mesh(navmesh_of(read, options.import, agent.rules), agent.name + ": ", source);
  }
  return source;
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
  if (!is_scene_source(file) &&
      (options.bake || options.import.climb || !options.import.excluded.empty())) {
    const char* flag = options.bake ? "--bake" : options.import.climb ? "--climb" : "--exclude";
    throw InputError(file, fmt::format("{} is for .obj and glTF files, which have heights", flag));
  }
  if (is_grid_source(file)) {
    import_grids(file, options, files, source);
  } else if (is_scene_source(file)) {
    const SceneFile read = read_scene(file, files);
    try {
      source = import_scene(read, options);
    } catch (const InputError&) {
      throw;
    } catch (const Error& error) {
      throw InputError(file, error.what());
    }
    source.notes.insert(source.notes.begin(), read.notes.begin(), read.notes.end());
  } else if (is_mesh_source(file)) {
    add_mesh(import_mesh_source(file, options.import, files), "", source);
  } else if (extension == ".gr") {
    import_graph(file, options, files, source);
  } else {
    throw InputError(file,
                     "unknown kind of map; the extension must be one of .map, .tmx, .tmj, .json, "
                     ".ldtk, .png, .csv, .gr, .mesh, .poly, .obj, .gltf and .glb");
  }
  source.files = files.paths();
  return source;
}

}  // namespace pf::compiler
