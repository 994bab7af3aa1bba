#pragma once

#include <span>

#include "compiler/import/scene/scene_file.hpp"
#include "pf/compiler/import_options.hpp"
#include "pf/compiler/mesh_map.hpp"

namespace pf::compiler {

/// A `.mesh` file, version 2 or 3. Faces keep the file's numbers, from 0 or from 1.
MeshMap import_mesh(const std::filesystem::path& file, const ImportOptions& options,
                    SourceFiles& files);
/// A `.poly` file, as its constrained Delaunay mesh. Faces are numbered from 1.
MeshMap import_poly(const std::filesystem::path& file, const ImportOptions& options,
                    SourceFiles& files);
/// A scene that is already a navmesh, without the faces that the options or the agent's own rules
/// take out. Faces are numbered from 1.
MeshMap navmesh_of(const SceneFile& source, const ImportOptions& options,
                   std::span<const TerrainRule> agent_rules = {});

/// Whether the extension is that of one of those.
bool is_mesh_source(const std::filesystem::path& file);
/// Picks the importer by the extension.
MeshMap import_mesh_source(const std::filesystem::path& file, const ImportOptions& options,
                           SourceFiles& files);

}  // namespace pf::compiler
