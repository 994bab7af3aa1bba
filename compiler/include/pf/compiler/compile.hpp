// From a map to the bytes of an artifact. Everything here throws Error for what a user can mend.
#pragma once

#include <span>
#include <variant>

#include "pf/compiler/build_options.hpp"
#include "pf/compiler/error.hpp"
#include "pf/compiler/graph_map.hpp"
#include "pf/compiler/grid_map.hpp"
#include "pf/compiler/mesh_map.hpp"
#include "pf/compiler/scene.hpp"

namespace pf::compiler {

using AnyMap = std::variant<GridMap, GraphMap, MeshMap>;

struct Source {
  /// One map that all agents share, or one for each agent if they have their own terrain rules or
  /// are baked.
  std::vector<AnyMap> maps;
  std::vector<std::filesystem::path> files;  ///< Every file that was read.
  std::vector<std::string> notes;            ///< What the importer decided.
};

/// Whether the file's extension is that of a supported format.
bool is_source(const std::filesystem::path& file);
/// Reads any supported format, going by the file's extension.
Source import_source(const std::filesystem::path& file, const BuildOptions& options);
/// Finds each agent's walkable ground in level geometry, as `import_source` does for a file.
/// `options.bake` must be set, and `compile` must be given the same options.
Source bake(const Scene& scene, const BuildOptions& options);

/// The hash that an artifact compiled from this source with these options would record. It depends
/// on the map, and not on how its file was saved.
uint64_t source_hash(const Source& source, const BuildOptions& options);

struct Artifact {
  std::vector<uint8_t> bytes;
  std::vector<std::string> notes;  ///< Which indexes were chosen, and why.
};

/// The same input gives the same content on any machine and thread count.
Artifact compile(const Source& source, const BuildOptions& options = {});
Artifact compile(AnyMap map, const BuildOptions& options = {});

/// Writes beside `file` and renames, so a failure leaves what was there, and a game that has the
/// old file mapped keeps it.
void replace_file(const std::filesystem::path& file, std::span<const uint8_t> bytes);

}  // namespace pf::compiler
