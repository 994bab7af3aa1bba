#include "compiler/import/mesh/mesh_import.hpp"

#include "pf/compiler/error.hpp"

namespace pf::compiler {

bool is_mesh_source(const std::filesystem::path& file) {
  const std::string extension = lower_extension(file);
  return extension == ".mesh" || extension == ".poly" || is_scene_source(file);
}

MeshMap import_mesh_source(const std::filesystem::path& file, const ImportOptions& options,
                           SourceFiles& files) {
  if (!is_mesh_source(file)) {
    throw InputError(file, "expected a .mesh, .poly, .obj, .gltf or .glb file");
  }
  if (is_scene_source(file)) return navmesh_of(read_scene(file, files), options);
  return (lower_extension(file) == ".mesh" ? import_mesh : import_poly)(file, options, files);
}

}  // namespace pf::compiler
