#include "compiler/import/mesh/mesh_import.hpp"

#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

auto* importer_for(const std::filesystem::path& file) {
  const std::string extension = lower_extension(file);
  if (extension == ".mesh") return &import_mesh;
  if (extension == ".poly") return &import_poly;
  return extension == ".obj" ? &import_obj : nullptr;
}

}  // namespace

bool is_mesh_source(const std::filesystem::path& file) { return importer_for(file) != nullptr; }

MeshMap import_mesh_source(const std::filesystem::path& file, const ImportOptions& options,
                           SourceFiles& files) {
  if (!is_mesh_source(file)) throw InputError(file, "expected a .mesh, .poly or .obj file");
  return importer_for(file)(file, options, files);
}

}  // namespace pf::compiler
