#include <fmt/format.h>

#include <algorithm>

#include "compiler/import/dimacs.hpp"
#include "compiler/import/grid_import.hpp"
#include "compiler/import/mesh/mesh_import.hpp"
#include "pf/compiler/compile.hpp"
#include "runtime/base/checksum.hpp"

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

class Hasher {
 public:
  template <class... Lists>
  void add(const Lists&... lists) {
    ((hash_ = rt::checksum(lists.data(), lists.size() * sizeof(*lists.data()), hash_)), ...);
  }
  void operator()(const GridMap& map) {
    add(std::array{map.width, map.height, map.origin.x, map.origin.y}, map.terrain);
  }
  void operator()(const GraphMap& map) {
    add(std::array{map.node_count, map.first_node}, map.arcs, map.points);
  }

  void operator()(const MeshMap& map) {
    add(std::array{map.origin_x, map.origin_y, map.steps_per_unit},
        std::array{map.has_heights, map.up_axis == UpAxis::kY}, map.vertices);
    for (const MeshMap::Face& face : map.faces) add(face.sides, std::array{face.source});
    for (const MeshMap::Link& link : map.links) {
      add(std::array{link.from, link.to}, std::array{link.cost},
          std::array{link.id, link.two_way ? 1U : 0U});
    }
  }

  uint64_t hash() const { return hash_; }

 private:
  uint64_t hash_ = 0;
};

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
  if (is_grid_source(file)) {
    import_grids(file, options, files, source);
  } else if (is_mesh_source(file)) {
    source.maps.emplace_back(import_mesh_source(file, options.import, files));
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

uint64_t source_hash(const Source& source, const BuildOptions& options) {
  Hasher hasher;
  for (const AnyMap& map : source.maps) std::visit(hasher, map);
  for (const std::string& word : option_words(options)) hasher.add(word);
  return hasher.hash();
}

}  // namespace pf::compiler
