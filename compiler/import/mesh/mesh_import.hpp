#pragma once

#include "compiler/import/source_files.hpp"
#include "pf/compiler/import_options.hpp"
#include "pf/compiler/mesh_map.hpp"

namespace pf::compiler {

/// A `.mesh` file, version 2 or 3. Faces keep the file's numbers, from 0 or from 1.
MeshMap import_mesh(const std::filesystem::path& file, const ImportOptions& options,
                    SourceFiles& files);
/// A `.poly` file, as its constrained Delaunay mesh. Faces are numbered from 1.
MeshMap import_poly(const std::filesystem::path& file, const ImportOptions& options,
                    SourceFiles& files);
/// A Wavefront `.obj` navmesh. Faces are numbered from 1.
MeshMap import_obj(const std::filesystem::path& file, const ImportOptions& options,
                   SourceFiles& files);

/// Whether the extension is one of those three.
bool is_mesh_source(const std::filesystem::path& file);
/// Picks the importer by the extension.
MeshMap import_mesh_source(const std::filesystem::path& file, const ImportOptions& options,
                           SourceFiles& files);

}  // namespace pf::compiler
