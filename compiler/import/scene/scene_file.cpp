#include "compiler/import/scene/scene_file.hpp"

namespace pf::compiler {

bool is_scene_source(const std::filesystem::path& file) {
  const std::string extension = lower_extension(file);
  return extension == ".obj" || extension == ".gltf" || extension == ".glb";
}

SceneFile read_scene(const std::filesystem::path& file, SourceFiles& files) {
  return lower_extension(file) == ".obj" ? read_obj(file, files) : read_gltf(file, files);
}

}  // namespace pf::compiler
