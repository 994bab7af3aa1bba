// Reading the formats that hold faces in three dimensions.
#pragma once

#include <map>

#include "compiler/import/source_files.hpp"
#include "pf/compiler/scene.hpp"

namespace pf::compiler {

struct SceneFile {
  std::filesystem::path file;
  Scene scene;
  std::vector<size_t> lines;  ///< Of each face, if the format has lines.
  std::vector<std::string> notes;

  /// The area's place in the scene, to which it is added if it is new.
  uint32_t area_number(const Area& area) {
    const auto [found, is_new] = area_numbers.try_emplace(area, scene.areas.size());
    if (is_new) scene.areas.push_back(area);
    return found->second;
  }
  std::map<Area, uint32_t> area_numbers{{Area{}, 0}};
};

/// A Wavefront `.obj` file. It does not say which axis is up.
SceneFile read_obj(const std::filesystem::path& file, SourceFiles& files);
/// The default scene of a `.gltf` or `.glb` file, with every instance in its place.
SceneFile read_gltf(const std::filesystem::path& file, SourceFiles& files);

/// Whether the extension is one of those three.
bool is_scene_source(const std::filesystem::path& file);
/// Picks the reader by the extension.
SceneFile read_scene(const std::filesystem::path& file, SourceFiles& files);

}  // namespace pf::compiler
